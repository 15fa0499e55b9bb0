// A status, as a word, an icon and a colour.
import { Badge } from "@mantine/core";
import { CircleCheck, CircleOff, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Status } from "../schema.ts";

export const STATUS_LOOKS = {
  live: { color: "teal", Icon: CircleCheck },
  partial: { color: "orange", Icon: TriangleAlert },
  no_data: { color: "gray", Icon: CircleOff },
};

export function StatusBadge({ status }: { status: Status }) {
  const { t } = useTranslation();
  const { color, Icon } = STATUS_LOOKS[status];
  const variant = status === "no_data" ? "filled" : "light";
  return (
    <Badge {...{ color, variant }} flex="none" leftSection={<Icon size="1.1em" />}>
      {t(`status.${status}`)}
    </Badge>
  );
}
