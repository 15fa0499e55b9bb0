// One location, as the public sees it.
import { Badge, Group, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { Clock, Leaf, type LucideIcon, MapPin } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Notice } from "../schema.ts";
import { useTimes } from "../shell/times.ts";
import { CARD_SIZE, Crowding } from "../watch/Crowding.tsx";
import { hasFigure } from "../watch/fullness.ts";

type Props = { notice: Notice; lost: boolean; large?: boolean };

export function NoticeCard({ notice, lost, large }: Props) {
  const { t } = useTranslation(["board", "watch"]);
  const times = useTimes();
  const { name, route, address, hours, hours_today, quiet_today } = notice;
  const blank = lost || !hasFigure(notice);
  // A bus's count is only what one camera sees, which would mislead a passenger.
  const reading = notice.kind === "bus" ? { ...notice, count: null } : notice;
  const inWords = (spans: string[]) => {
    const text = spans.join(", ").replaceAll("-", "\u2060–\u2060");
    return spans[0] === "00:00-24:00" ? t("allDay") : text || t("shut");
  };
  const varies = new Set([...hours, hours_today].map(inWords)).size > 1;
  return (
    <Paper
      component="article"
      aria-label={name}
      withBorder
      p={large ? "lg" : "md"}
      className={lost || (blank && notice.open) ? "blank" : undefined}
      bd={large ? "2px solid teal.7" : undefined}
    >
      <SimpleGrid cols={{ base: 1, sm: large ? 2 : 1 }} spacing="xl" verticalSpacing="sm">
        <Stack gap="xs">
          <Group justify="space-between" gap={4}>
            <Title order={3} size={large ? "h1" : "h4"}>
              {name}
            </Title>
            {route && <Badge variant="default">{t("watch:route", { route })}</Badge>}
            {notice.closing_soon && (
              <Badge color="orange" variant="light">
                {t("closingSoon")}
              </Badge>
            )}
          </Group>
          <Crowding reading={reading} lost={lost} size={large ? 64 : CARD_SIZE} />
          {!blank && notice.status === "partial" && <Text size="sm">{t("mayBeFuller")}</Text>}
        </Stack>
        {notice.kind === "hall" && (
          <Stack gap={4} justify="center" fz={large ? "lg" : "sm"}>
            {address && <Fact Icon={MapPin} text={address} />}
            <Fact Icon={Clock} text={t("today", { hours: inWords(hours_today) })} />
            {quiet_today.length > 0 && (
              <Fact Icon={Leaf} text={t("quiet", { hours: inWords(quiet_today) })} />
            )}
            {varies && (
              <details>
                <Text component="summary" size="sm" c="dimmed" py={2}>
                  {t("week")}
                </Text>
                {hours.map((spans, day) => (
                  <Group key={times.weekday(day)} gap={0} fz="sm" wrap="nowrap">
                    <b style={{ flex: "0 0 3rem" }}>{times.weekday(day)}</b> {inWords(spans)}
                  </Group>
                ))}
              </details>
            )}
          </Stack>
        )}
      </SimpleGrid>
    </Paper>
  );
}

function Fact({ Icon, text }: { Icon: LucideIcon; text: string }) {
  return (
    <Group gap="xs" wrap="nowrap" align="start">
      <Icon size="1.1em" style={{ flex: "none", marginTop: "0.22em" }} />
      <span style={{ minWidth: 0 }}>{text}</span>
    </Group>
  );
}
