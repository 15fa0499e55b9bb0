// One location's reading.
import { Badge, Card, Group, Progress, Stack, Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Reading } from "../schema.ts";
import { Figure } from "../shell/Figure.tsx";

const COLOURS = { live: "teal.9", partial: "orange.9", no_data: "gray.7" };
const HATCHED =
  "repeating-linear-gradient(135deg, transparent 0 10px, rgb(128 128 128 / 10%) 10px 20px)";

export function LocationCard({ reading, lost }: { reading: Reading; lost: boolean }) {
  const { t } = useTranslation(["watch", "shell"]);
  const status = lost ? "no_data" : reading.status;
  const blank = lost || (reading.count === null && reading.state === null);
  return (
    <Card
      component="article"
      aria-label={reading.name}
      withBorder
      padding="lg"
      style={{ backgroundImage: blank ? HATCHED : undefined, overflowWrap: "anywhere" }}
    >
      <Stack gap="xs" h="100%">
        <Group justify="space-between" align="start" wrap="nowrap">
          <Title order={2} size="h5">
            <Link to={`/locations/${reading.id}`}>{reading.name}</Link>
          </Title>
          <Group gap={4} wrap="nowrap" flex="none">
            {!reading.open && (
              <Badge variant="default">
                {t(reading.kind === "bus" ? "outOfService" : "closed")}
              </Badge>
            )}
            <Badge color={COLOURS[status]}>{t(`shell:status.${status}`)}</Badge>
          </Group>
        </Group>
        {blank ? (
          <Text fz={48} fw={700} lh="56px" c="dimmed" aria-hidden>
            —
          </Text>
        ) : (
          <>
            <Figure count={reading.count} state={reading.state} atLeast={status === "partial"} />
            <Details reading={reading} />
          </>
        )}
        {!lost &&
          reading.cameras
            .filter((camera) => camera.reason)
            .map((camera) => (
              <Text key={camera.id} size="sm">
                <b>{camera.id}</b>: {camera.reason}
              </Text>
            ))}
        <Text size="xs" c="dimmed" mt="auto">
          {t(`shell:kind.${reading.kind}`)}
          {!blank && ` · ${t("age", { seconds: reading.age_s?.toFixed(1) })}`}
        </Text>
      </Stack>
    </Card>
  );
}

function Details({ reading }: { reading: Reading }) {
  const { t } = useTranslation(["watch", "shell"]);
  const percent = reading.occupancy === null ? null : Math.round(reading.occupancy * 100);
  const facts = [
    percent !== null && t("occupancy", { percent }),
    reading.people_per_m2 !== null && t("density", { value: reading.people_per_m2.toFixed(2) }),
    ...Object.entries(reading.zones).map(([name, zone]) => `${name}: ${zone.count ?? "—"}`),
  ];
  return (
    <>
      {percent !== null && <Progress value={percent} aria-label={t("occupancy", { percent })} />}
      <Text size="sm">{facts.filter(Boolean).join(" · ")}</Text>
    </>
  );
}
