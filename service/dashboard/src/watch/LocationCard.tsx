// One location, on the overview.
import { Anchor, Badge, Group, Paper, Text, Title } from "@mantine/core";
import { BellRing, Building2, Bus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { BriefReading } from "../schema.ts";
import { Sentence } from "../shell/Sentence.tsx";
import { CARD_SIZE, Crowding } from "./Crowding.tsx";
import { hasFigure } from "./fullness.ts";
import { StatusBadge } from "./StatusBadge.tsx";

export type Listed = BriefReading & {
  age_s?: number | null;
  group: string | null;
  address: string | null;
  alerted: boolean;
};

export function LocationCard({ reading, lost }: { reading: Listed; lost: boolean }) {
  const { t } = useTranslation(["watch", "shell"]);
  const { id, name, kind, route, group, open, age_s } = reading;
  const blank = lost || !hasFigure(reading);
  const fault = !lost && reading.cameras.find((camera) => camera.reason);
  const Icon = kind === "bus" ? Bus : Building2;
  const facts = [route ? t("route", { route }) : t(`shell:kind.${kind}`), group];
  return (
    <Paper
      component="article"
      aria-label={name}
      withBorder
      className={blank ? "card blank" : "card"}
    >
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Title order={2} size="h5" miw={0}>
          <Anchor
            component={Link}
            to={`/locations/${encodeURIComponent(id)}`}
            title={name}
            inherit
            truncate
            c="inherit"
            display="block"
          >
            {name}
          </Anchor>
        </Title>
        <StatusBadge status={lost ? "no_data" : reading.status} />
      </Group>
      <Crowding reading={reading} lost={lost} size={CARD_SIZE} />
      {fault && (
        <Text size="xs" lineClamp={blank ? 2 : 1} flex="none">
          <b>{fault.id}</b> · <Sentence text={fault.reason ?? ""} />
        </Text>
      )}
      <Group gap={6} wrap="nowrap" c="dimmed" mt="auto">
        <Icon size="0.9rem" style={{ flex: "none" }} />
        <Text size="xs" truncate mr="auto">
          {facts.filter(Boolean).join(" · ")}
        </Text>
        {!open && !blank && (
          <Badge variant="default" size="sm" flex="none">
            {t("closed")}
          </Badge>
        )}
        {reading.alerted && !lost && (
          <Badge color="red" size="sm" flex="none" leftSection={<BellRing size="1.1em" />}>
            {t("alert")}
          </Badge>
        )}
        {!blank && typeof age_s === "number" && (
          <Text size="xs" flex="none">
            {t("age", { seconds: Math.round(age_s) })}
          </Text>
        )}
      </Group>
    </Paper>
  );
}
