// Choosing a day, a week or a range of days.
import { ActionIcon, Group, Input, SegmentedControl, TextInput } from "@mantine/core";
import dayjs from "dayjs";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Step } from "../schema.ts";
import type { useChoices } from "../shell/useChoices.ts";

const DAYS_OF = { day: 1, week: 7, range: 30 };
const SPANS = ["day", "week", "range"] as const;
const DATE = "YYYY-MM-DD";

type Span = (typeof SPANS)[number];

function after(date: string, days: number): string {
  return dayjs(date).add(days, "day").format(DATE);
}

/** `start` and `end` are dates on the location's clock; `last` is the day before `end`. */
export function periodOf(choices: URLSearchParams, usually: Span, timeZone?: string | null) {
  const date = (key: string) => choices.get(key)?.match(/^2[01]\d\d-\d\d-\d\d$/)?.[0];
  const span = SPANS.find((each) => each === choices.get("span")) ?? usually;
  // Sweden writes dates as ISO 8601 does.
  const today = new Date().toLocaleDateString("sv-SE", { timeZone: timeZone ?? undefined });
  const to = date("to") ?? today;
  const from = (span === "range" && date("from")) || after(to, 1 - DAYS_OF[span]);
  const [start, last] = from <= to ? [from, to] : [to, from];
  const days = dayjs(last).diff(start, "day") + 1;
  const step: Step = days <= 2 ? "15m" : days <= 31 ? "1h" : "1d";
  return { span, start, last, end: after(last, 1), days, step };
}

type Props = { period: ReturnType<typeof periodOf>; choose: ReturnType<typeof useChoices>[1] };

export function Period({ period: { span, start, last, days }, choose }: Props) {
  const { t } = useTranslation("history");
  const move = (by: number) =>
    choose({ from: after(start, by * days), to: after(last, by * days) });
  return (
    <Group gap="0.5rem 0.3rem" align="end">
      <Input.Wrapper label={t("period")} labelElement="div">
        <SegmentedControl
          display="flex"
          aria-label={t("period")}
          value={span}
          onChange={(span) => choose({ span, from: null })}
          data={SPANS.map((value) => ({ value, label: t(`span.${value}`) }))}
        />
      </Input.Wrapper>
      {span === "range" && (
        <DateField label={t("from")} value={start} onPick={(from) => choose({ from })} />
      )}
      <DateField
        label={t(span === "day" ? "date" : "to")}
        value={last}
        onPick={(to) => choose({ to, from: start })}
      />
      <ActionIcon.Group>
        <ActionIcon
          variant="default"
          size="input-sm"
          aria-label={t("earlier")}
          onClick={() => move(-1)}
        >
          <ChevronLeft size="1rem" />
        </ActionIcon>
        <ActionIcon
          variant="default"
          size="input-sm"
          aria-label={t("later")}
          onClick={() => move(1)}
        >
          <ChevronRight size="1rem" />
        </ActionIcon>
      </ActionIcon.Group>
    </Group>
  );
}

type DateProps = { label: string; value: string; onPick(date: string): void };

function DateField({ label, value, onPick }: DateProps) {
  // A year is typed through 0002, 0020 and 0202, which are not yet a choice.
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <TextInput
      type="date"
      label={label}
      w="8.25rem"
      styles={{ input: { paddingInline: "0.4rem" } }}
      min="2000-01-02"
      max="2199-12-30"
      value={draft ?? value}
      onBlur={() => setDraft(null)}
      onChange={({ target }) => {
        setDraft(target.value);
        if (target.value && target.validity.valid) onPick(target.value);
      }}
    />
  );
}
