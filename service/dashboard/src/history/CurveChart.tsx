// Curves over time.
import { Text } from "@mantine/core";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { STATES } from "../shell/Figure.tsx";
import { DAY_MS, useTimes } from "../shell/times.ts";
import { Chart } from "./Chart.tsx";
import { type Curve, hasPoints, type Measure } from "./curves.ts";

type Props = { label: string; curves: Curve[]; measure: Measure; start: number; end: number };

// Told apart by most people who are colour-blind. Each curve has a mark of its own too.
export const COLOURS = ["#1c7ed6", "#e8590c", "#0ca678", "#ae3ec9", "#b08900", "#e64980"] as const;
const MARKS = ["circle", "rect", "triangle", "diamond", "emptyCircle", "emptyRect"];
const MARKS_A_CURVE = 12;
const LOOKS = {
  usual: { lineStyle: { type: "dashed", width: 1.5 }, areaStyle: { opacity: 0.1 } },
  partial: { lineStyle: { type: "dotted", width: 2 } },
  peak: { lineStyle: { width: 1, opacity: 0.4 }, areaStyle: { opacity: 0.08 } },
};

function seriesOf({ name, points, colour, look }: Curve, marked: boolean) {
  const every = Math.ceil(points.length / MARKS_A_CURVE);
  const isGap = (index: number) => (points[index]?.[1] ?? null) === null;
  // A point between two gaps has no line to show it.
  const isShown = (index: number) =>
    (isGap(index - 1) && isGap(index + 1)) || (marked && !look && index % every === 0);
  return {
    type: "line",
    name,
    color: colour,
    symbol: MARKS[(COLOURS as readonly string[]).indexOf(colour)] ?? "circle",
    symbolSize: 7,
    data: points.map((value, index) => (isShown(index) ? value : { value, symbol: "none" })),
    ...(look && LOOKS[look]),
  };
}

export function CurveChart({ label, curves, measure, start, end }: Props) {
  const { t } = useTranslation(["history", "shell"]);
  const times = useTimes();
  const drawn = useMemo(() => curves.filter(hasPoints), [curves]);
  const inWords = (value: number | null | undefined) => {
    if (typeof value !== "number") return "—";
    if (measure === "state") return t(`shell:state.${STATES[Math.round(value)] ?? "state3"}`);
    return measure === "occupancy" ? `${Math.round(value)}%` : `${Number(value.toFixed(1))}`;
  };

  // biome-ignore lint/correctness/useExhaustiveDependencies: the words change only with `t`
  const option = useMemo(() => {
    const marked = drawn.filter((each) => !each.look).length > 1;
    const isDay = end - start <= DAY_MS;
    const tick = (at: number) => (isDay || at % DAY_MS ? times.time(at) : times.date(at));
    return {
      tooltip: { trigger: "axis", confine: true, valueFormatter: inWords },
      xAxis: {
        type: "time",
        min: start,
        max: end,
        axisLabel: { formatter: tick },
        axisPointer: {
          label: { formatter: ({ value }: { value: number }) => times.moment(value) },
        },
      },
      yAxis: {
        min: 0,
        minInterval: 1,
        axisLabel: { formatter: inWords },
        ...(measure === "state" && { max: 3 }),
      },
      series: drawn.map((each) => seriesOf(each, marked)),
    };
  }, [drawn, measure, start, end, t]);

  function table() {
    const columns = drawn.map((each) => new Map(each.points));
    const moments = [...new Set(columns.flatMap((each) => [...each.keys()]))].sort((a, b) => a - b);
    return [
      [t("time"), ...drawn.map((each) => each.name)],
      ...moments.map((at) => [times.moment(at), ...columns.map((each) => inWords(each.get(at)))]),
    ];
  }

  if (!drawn.length) return <Nothing />;
  return <Chart {...{ label, option, table }} />;
}

export function Nothing() {
  const { t } = useTranslation("history");
  return (
    <Text className="blank" c="dimmed" ta="center" p="xl" bdrs="md">
      {t("nothing")}
    </Text>
  );
}
