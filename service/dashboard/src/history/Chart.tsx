// An ECharts chart that follows its box and the colour scheme, with its figures as a table too.
import { Box, Table, Text, useComputedColorScheme } from "@mantine/core";
import { BarChart, LineChart } from "echarts/charts";
import {
  AriaComponent,
  GridComponent,
  LegendComponent,
  TooltipComponent,
} from "echarts/components";
import { type ECharts, type EChartsCoreOption, init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";

use([
  BarChart,
  LineChart,
  AriaComponent,
  GridComponent,
  LegendComponent,
  TooltipComponent,
  SVGRenderer,
]);

type Props = {
  label: string;
  /** Keep it the same object while nothing changes, or the tooltip closes. */
  option: EChartsCoreOption;
  /** The first row is the header. */
  table(): string[][];
};

function themeOf(dark: boolean) {
  const [color, line] = dark ? ["#c9c9c9", "#424242"] : ["#495057", "#e3e6ea"];
  const axis = {
    axisLabel: { color, hideOverlap: true },
    axisLine: { lineStyle: { color: line } },
    splitLine: { lineStyle: { color: line } },
  };
  return {
    timeAxis: axis,
    valueAxis: axis,
    categoryAxis: axis,
    legend: { textStyle: { color }, pageTextStyle: { color } },
  };
}

const FRAME = {
  animation: false,
  useUTC: true,
  grid: { left: 4, right: 12, top: 40, bottom: 4 },
  legend: { type: "scroll", top: 0, left: 0 },
};

export function Chart({ label, option, table }: Props) {
  const { t } = useTranslation("history");
  const box = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<ECharts>();
  const [open, setOpen] = useState(false);
  const dark = useComputedColorScheme() === "dark";
  useEffect(() => {
    const made = init(box.current, themeOf(dark), { renderer: "svg" });
    const observer = new ResizeObserver(() => made.resize());
    observer.observe(made.getDom());
    setChart(made);
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, [dark]);
  useEffect(() => {
    if (!chart || chart.isDisposed()) return;
    chart.setOption({ ...FRAME, aria: { enabled: true, label: { enabled: false } } }, true);
    chart.setOption(option);
  }, [chart, option]);

  const [head, ...body] = open ? table() : [];
  return (
    <div>
      <Box ref={box} role="img" aria-label={label} h="18rem" style={{ overflow: "hidden" }} />
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <Text component="summary" size="sm" c="dimmed" mt="xs" style={{ cursor: "pointer" }}>
          {t("asTable")}
        </Text>
        {open && (
          <Box mah="20rem" tabIndex={0} style={{ overflow: "auto" }}>
            <Table stickyHeader aria-label={label} data={{ head, body }} />
          </Box>
        )}
      </details>
    </div>
  );
}
