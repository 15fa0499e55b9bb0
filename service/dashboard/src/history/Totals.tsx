// Each location's period in a few figures.
import { useTranslation } from "react-i18next";
import type { History } from "../schema.ts";
import { Rows } from "../shell/Rows.tsx";
import { onClock, useTimes } from "../shell/times.ts";
import { CsvButton } from "./CsvButton.tsx";
import { sum } from "./curves.ts";

const HOURS: Partial<Record<History["step"], number>> = { "15m": 0.25, "1h": 1, "1d": 24 };

function mean({ points }: History): string {
  const counted = points.filter((each) => each.mean !== null);
  const weight = sum(counted.map((each) => each.coverage));
  const total = sum(counted.map((each) => (each.mean ?? 0) * each.coverage));
  return weight ? (total / weight).toFixed(1) : "—";
}

function hours({ points, step }: History, share: (point: History["points"][0]) => number) {
  return Number((sum(points.map(share)) * (HOURS[step] ?? 0)).toFixed(1));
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
