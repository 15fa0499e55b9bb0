// A location's figures at this moment.
import { Badge, Box, SimpleGrid, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { DirectoryEntry, Reading } from "../schema.ts";
import { Panel } from "../shell/Page.tsx";
import { Crowding } from "./Crowding.tsx";
import { hasFigure } from "./fullness.ts";
import { StatusBadge } from "./StatusBadge.tsx";

type Props = { reading: Reading; entry: DirectoryEntry | undefined; lost: boolean };

export function Now({ reading, entry, lost }: Props) {
  const { t } = useTranslation(["watch", "shell"]);
  const blank = lost || !hasFigure(reading);
  const bound = reading.status === "partial" ? "≥ " : "";
  const live = (figure: number | string | null | undefined) =>
    blank || figure === null || figure === undefined ? "—" : bound + figure;
  const facts = [
    ...(entry?.capacity ? [[t("capacity"), entry.capacity]] : []),
    ...(entry?.area_m2 ? [[t("density"), live(reading.people_per_m2?.toFixed(2))]] : []),
    ...Object.entries(reading.zones).map(([zone, { count }]) => [t("zone", { zone }), live(count)]),
  ];
  const badges = (
    <>
      {!reading.open && !blank && <Badge variant="default">{t("closed")}</Badge>}
      <StatusBadge status={lost ? "no_data" : reading.status} />
    </>
  );
  const age = !blank && t("seen", { seconds: reading.age_s?.toFixed(1) });
  return (
    <Panel title={t("now")} about={age} actions={badges}>
      <Box {...(blank && { className: "blank", px: "md", py: "xs", bdrs: "md" })}>
        <Crowding reading={reading} lost={lost} size={60} />
      </Box>
      {bound && !blank && <Text size="sm">{t("lowerBound")}</Text>}
      <SimpleGrid component="dl" cols={{ base: 3, lg: 4 }} spacing="xs" m={0}>
        {facts.map(([title, value]) => (
          <div key={title}>
            <Text component="dt" size="xs" c="dimmed">
              {title}
            </Text>
            <Text component="dd" fw={600} size="lg" m={0}>
              {value}
            </Text>
          </div>
        ))}
      </SimpleGrid>
    </Panel>
  );
}
