// How crowded a location is: its figure and its share of the capacity, or that there is none.
import { Group, Progress, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Reading } from "../schema.ts";
import { Figure } from "../shell/Figure.tsx";
import { colourOf, hasFigure } from "./fullness.ts";

type Props = {
  reading: Pick<Reading, "kind" | "status" | "open" | "count" | "state" | "occupancy">;
  lost: boolean;
  size: number;
};

export const CARD_SIZE = 40;

export function Crowding({ reading, lost, size }: Props) {
  const { t } = useTranslation(["watch", "shell"]);
  const { kind, status, open, count, state, occupancy } = reading;
  if (lost || !hasFigure(reading)) {
    const shut = kind === "bus" ? "outOfService" : "closed";
    return (
      <Text fz={size * 0.55} lh={1.8} fw={600} c="dimmed">
        {t(open || lost ? "shell:status.no_data" : shut)}
      </Text>
    );
  }
  const atLeast = status === "partial";
  const hasRoom = !atLeast || size > CARD_SIZE;
  const percent = Math.round((occupancy ?? 0) * 100);
  const share = t(atLeast ? "occupancyAtLeast" : "occupancy", { percent });
  return (
    <Stack gap={6}>
      <Group justify="space-between" align="baseline" gap={0}>
        <Figure {...{ count, state, atLeast, size }} />
        {occupancy !== null && hasRoom && <Text size="sm">{share}</Text>}
      </Group>
      {occupancy !== null && (
        <Progress
          value={Math.min(percent, 100)}
          color={colourOf(occupancy)}
          striped={atLeast}
          aria-label={share}
        />
      )}
    </Stack>
  );
}
