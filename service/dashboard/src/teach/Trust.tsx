// What a camera's spot checks come to.
import { Badge } from "@mantine/core";
import { CircleCheck, CircleHelp, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { TaughtCamera, Trust } from "../schema.ts";
import { useFormats } from "./formats.ts";

export const LEAST_CHECKS = 5;
const LOOKS = {
  too_few: { color: "gray", Icon: CircleHelp },
  good: { color: "green", Icon: CircleCheck },
  needs_teaching: { color: "orange", Icon: TriangleAlert },
};

export function Verdict({ camera: { trust, removed } }: { camera: TaughtCamera }) {
  const { t } = useTranslation("teach");
  const { color, Icon } = LOOKS[trust.verdict];
  const word = removed ? "removed" : trust.checks ? trust.verdict : "unchecked";
  return (
    <Badge variant="light" size="lg" color={color} flex="none" leftSection={<Icon size={14} />}>
      {t(`verdict.${word}`)}
    </Badge>
  );
}

export function MeasuredError({ trust: { error, mean_count, checks } }: { trust: Trust }) {
  const { t } = useTranslation("teach");
  const { tenths, percent } = useFormats();
  if (error === null) return t("trust.none");
  return mean_count === null
    ? t("trust.states", { count: checks, share: percent(error) })
    : t("trust.counts", { count: checks, error: tenths(error), mean: Math.round(mean_count) });
}
