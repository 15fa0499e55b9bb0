// Each location's period in a few figures.
import dayjs from "dayjs";
import { useTranslation } from "react-i18next";
import type { History, Point } from "../schema.ts";
import { Rows } from "../shell/Rows.tsx";
import { onClock, useTimes } from "../shell/times.ts";
import { CsvButton } from "./CsvButton.tsx";
import { sum } from "./curves.ts";

const HOURS: Partial<Record<History["step"], number>> = { "15m": 0.25, "1h": 1, "1d": 24 };

/** The sum of a figure times each interval's hours. A day may have 23 or 25. */
function overTime({ points, step }: History, figure: (point: Point) => number): number {
  return sum(
    points.map((point, index) => {
      const next = points[index + 1];
      const hours = next ? dayjs(next.time).diff(point.time, "hour", true) : HOURS[step];
      return figure(point) * (hours ?? 0);
    }),
  );
}

function mean(history: History): string {
  const counted = overTime(history, (each) => (each.mean === null ? 0 : each.coverage));
  const total = overTime(history, (each) => (each.mean ?? 0) * each.coverage);
  return counted ? (total / counted).toFixed(1) : "—";
}

function hours(history: History, share: (point: Point) => number) {
  return Number(overTime(history, share).toFixed(1));
}

export function Totals({ histories }: { histories: History[] }) {
  const { t } = useTranslation("history");
  const times = useTimes();

  function peak({ points, step }: History): string {
    const most = Math.max(...points.map((each) => each.most ?? -1));
    const first = points.find((each) => each.most === most);
    const when = step === "1d" ? times.date : times.moment;
    return first ? t("peakAt", { most, when: when(onClock(first.time)) }) : "—";
  }

  return (
    <Rows
      rows={histories}
      keyOf={(each) => each.id}
      empty=""
      columns={[
        { title: t("location"), cell: (each) => <b>{each.name}</b> },
        { title: t("meanPeople"), cell: mean },
        { title: t("peak"), cell: peak },
        { title: t("hoursLive"), cell: (each) => hours(each, (point) => point.coverage) },
        {
          title: t("hoursPartial"),
          cell: (each) => hours(each, (point) => point.partial?.coverage ?? 0),
        },
        {
          title: "CSV",
          actions: true,
          cell: (each) => <CsvButton of="locations" history={each} />,
        },
      ]}
    />
  );
}
