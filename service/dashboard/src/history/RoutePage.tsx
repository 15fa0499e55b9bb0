// A route's crowding, by the hour of the day.
import { Group, Select, Skeleton, Text } from "@mantine/core";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { History } from "../schema.ts";
import { api } from "../shell/api.ts";
import { distinct } from "../shell/directory.ts";
import { STATE_COLOURS, STATES } from "../shell/Figure.tsx";
import { Page, Panel } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { useChoices } from "../shell/useChoices.ts";
import { Chart } from "./Chart.tsx";
import { CsvButton } from "./CsvButton.tsx";
import { Nothing } from "./CurveChart.tsx";
import { sum } from "./curves.ts";
import { Period, periodOf } from "./Period.tsx";
import { UsualWeekPanel } from "./UsualWeekPanel.tsx";

const HOURS = Array.from({ length: 24 }, (_, hour) => `${hour}`.padStart(2, "0"));
const HATCH = { color: "rgba(0, 0, 0, 0.18)", dashArrayX: [1, 0], dashArrayY: [2, 6] };
// So that the states can be told apart without their colours.
const DECALS = [
  { symbol: "none" },
  HATCH,
  { ...HATCH, rotation: 0.8 },
  { ...HATCH, rotation: -0.8 },
];

export default function RoutePage() {
  const { t } = useTranslation("history");
  const [choices, choose] = useChoices();
  const { data: kept, error } = api.useQuery("get", "/v1/history");
  const routes = distinct(Object.keys(kept?.routes ?? {}));
  const route = choices.get("route") ?? routes[0] ?? "";
  const buses = kept?.routes[route] ?? [];
  // The API cannot choose among time zones, so the first bus's is used.
  const timezone = kept?.locations.find((each) => buses.includes(each.id))?.timezone ?? undefined;
  const period = periodOf(choices, "week", timezone);
  const { start, end } = period;
  const enabled = { enabled: !!kept && !!route };
  const history = api.useQuery(
    "get",
    "/v1/routes/{route}/history",
    { params: { path: { route }, query: { start, end, step: "1h", timezone } } },
    enabled,
  );
  const usual = api.useQuery(
    "get",
    "/v1/routes/{route}/usual",
    { params: { path: { route }, query: { timezone } } },
    enabled,
  );
  return (
    <Page title={t("routes")} about={t("aboutRoutes")}>
      <Trouble error={error ?? history.error} />
      {kept && !route && <Text c="dimmed">{t("noRoutes")}</Text>}
      {route && (
        <>
          <Group align="end" gap="xs">
            <Select
              flex="1 1 12rem"
              label={t("route")}
              searchable
              allowDeselect={false}
              data={routes}
              value={route}
              onChange={(route) => choose({ route })}
            />
            <Period period={period} choose={choose} />
          </Group>
          <Panel
            title={t("byHour")}
            about={t("aboutByHour")}
            actions={history.data && <CsvButton of="routes" history={history.data} />}
          >
            {history.data ? (
              <ByHour history={history.data} />
            ) : (
              !history.error && <Skeleton h="20rem" />
            )}
          </Panel>
          <UsualWeekPanel week={usual.data} />
        </>
      )}
    </Page>
  );
}

/** For each hour of the day, the percent of bus time in each state. */
function sharesOf({ points }: History): (number[] | null)[] {
  const byHour = Map.groupBy(points, (each) => each.time.slice(11, 13));
  return HOURS.map((hour) => {
    const own = byHour.get(hour) ?? [];
    const seconds = STATES.map((_, state) => sum(own.map((each) => each.states_s?.[state] ?? 0)));
    return sum(seconds) ? seconds.map((each) => (100 * each) / sum(seconds)) : null;
  });
}

function percent(share: number | null | undefined): string {
  return typeof share === "number" ? `${Math.round(share)}%` : "—";
}

function ByHour({ history }: { history: History }) {
  const { t } = useTranslation(["history", "shell"]);
  const shares = useMemo(() => sharesOf(history), [history]);
  const option = useMemo(
    () => ({
      tooltip: { trigger: "axis", confine: true, valueFormatter: percent },
      xAxis: { type: "category", data: HOURS.map((hour) => `${hour}:00`) },
      yAxis: { max: 100, axisLabel: { formatter: percent } },
      // The fullest is at the foot, where it is easiest to compare.
      series: STATES.map((state, index) => ({
        type: "bar",
        stack: "states",
        name: t(`shell:state.${state}`),
        itemStyle: { color: STATE_COLOURS[state].bg, decal: DECALS[index] },
        data: shares.map((each) => each?.[index] ?? null),
      })).reverse(),
    }),
    [shares, t],
  );
  const table = () => [
    [t("time"), ...STATES.map((state) => t(`shell:state.${state}`))],
    ...shares.flatMap((each, hour) => (each ? [[`${HOURS[hour]}:00`, ...each.map(percent)]] : [])),
  ];
  return shares.some(Boolean) ? <Chart label={t("byHour")} {...{ option, table }} /> : <Nothing />;
}
