// When a location is open.
import { ActionIcon, Button, Group, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { distinct } from "../shell/directory.ts";
import { Panel } from "../shell/Page.tsx";
import { useTimes } from "../shell/times.ts";
import { HINT_BELOW, Words } from "./fields.tsx";
import type { Editing } from "./LocationFields.tsx";

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const CHOICES = ["mon-fri", "sat-sun", "mon-sat", "mon-sun", ...DAYS];
const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export function OpeningHours(props: Editing) {
  const { t } = useTranslation("setup");
  const { fields, set, readOnly } = props;
  return (
    <Panel title={t("hours.title")} about={t("hours.about")}>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" verticalSpacing="md">
        <Week {...props} />
        <Stack gap="sm">
          <NativeSelect
            label={t("field.timezone")}
            description={t("hint.timezone")}
            inputWrapperOrder={HINT_BELOW}
            disabled={readOnly}
            value={fields.timezone ?? ""}
            onChange={(event) => set({ timezone: event.target.value || null })}
            data={[
              { value: "", label: t("hours.serverZone") },
              ...distinct([...ZONES, fields.timezone]),
            ]}
          />
          <ClosedDays {...props} />
        </Stack>
      </SimpleGrid>
    </Panel>
  );
}

function Week({ fields, set, readOnly }: Editing) {
  const { t } = useTranslation("setup");
  const { weekday } = useTimes();
  const rows = Object.entries(fields.hours ?? {});
  const free = CHOICES.filter((days) => !fields.hours?.[days] && fields.hours?.[days] !== "");
  const put = (next: [string, string][]) =>
    set({ hours: next.length ? Object.fromEntries(next) : null });
  const named = (days: string) =>
    days
      .replaceAll(/[a-z]+/g, (day) => (DAYS.includes(day) ? weekday(DAYS.indexOf(day)) : day))
      .replace("-", "–");
  return (
    <Stack gap="xs" align="start">
      {!rows.length && <Text size="sm">{t("hours.always")}</Text>}
      {rows.map(([days, spans], index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row keeps the focus when its days change
        <Group key={index} gap="xs" align="end" wrap="nowrap" w="100%">
          <NativeSelect
            label={t("hours.days")}
            flex="none"
            w={124}
            disabled={readOnly}
            value={days}
            onChange={(event) => put(rows.with(index, [event.target.value, spans]))}
            data={[days, ...free].map((value) => ({ value, label: named(value) }))}
          />
          <Words
            label={t("hours.spans")}
            placeholder="09:00-12:00, 13:00-18:00"
            flex={1}
            required
            readOnly={readOnly}
            value={spans}
            onChange={(typed) => put(rows.with(index, [days, typed?.normalize("NFKC") ?? ""]))}
          />
          {!readOnly && (
            <ActionIcon
              variant="default"
              size={36}
              aria-label={t("hours.remove", { what: named(days) })}
              onClick={() => put(rows.toSpliced(index, 1))}
            >
              <X size={16} />
            </ActionIcon>
          )}
        </Group>
      ))}
      {!readOnly && rows.length < DAYS.length && (
        <Button
          variant="default"
          leftSection={<Plus size={16} />}
          onClick={() => put([...rows, [free[0] as string, "09:00-18:00"]])}
        >
          {t("hours.add")}
        </Button>
      )}
    </Stack>
  );
}

function ClosedDays({ fields: { closed = [] }, set, readOnly }: Editing) {
  const { t } = useTranslation("setup");
  const [day, setDay] = useState<string | null>(null);
  return (
    <Stack gap="xs">
      <Group gap="xs" align="end" wrap="nowrap">
        <Words
          type="date"
          max="9999-12-31"
          label={t("field.closed")}
          flex={1}
          disabled={readOnly}
          value={day}
          onChange={setDay}
        />
        <Button
          variant="default"
          disabled={!day}
          onClick={() => {
            set({ closed: distinct([...closed, day]) });
            setDay(null);
          }}
        >
          {t("hours.addDay")}
        </Button>
      </Group>
      <Group gap={6}>
        {closed.map((each) => (
          <Button
            key={each}
            size="compact-sm"
            variant="light"
            rightSection={!readOnly && <X size={14} />}
            disabled={readOnly}
            aria-label={t("hours.remove", { what: each })}
            onClick={() => set({ closed: closed.filter((other) => other !== each) })}
          >
            {each}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
