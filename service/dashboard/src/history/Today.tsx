// A location's curve of today against its usual one, and its usual week.
import { Skeleton } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Kind } from "../schema.ts";
import { api } from "../shell/api.ts";
import { STATES } from "../shell/Figure.tsx";
import { Panel } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { DAY_MS, onClock } from "../shell/times.ts";
import { COLOURS, CurveChart } from "./CurveChart.tsx";
import { type Curve, figureOf, pointsOf } from "./curves.ts";
import { UsualWeekPanel } from "./UsualWeekPanel.tsx";

const QUARTER_MS = 900_000;
const AGAIN = { refetchInterval: 60_000 };

/** The children stand between the two. */
export default function Today({
  id,
  kind,
  children,
}: {
  id: string;
  kind: Kind;
  children: ReactNode;
}) {
  const { t } = useTranslation("history");
  const path = { location_id: id };
  const usual = api.useQuery(
    "get",
    "/v1/locations/{location_id}/usual",
    { params: { path } },
    AGAIN,
  );
  // The usual week ends where today begins, on the location's clock.
  const midnight = usual.data?.end;
  const today = api.useQuery(
    "get",
    "/v1/locations/{location_id}/history",
    { params: { path, query: { start: midnight, step: "5m" } } },
    { ...AGAIN, enabled: !!midnight },
  );
  const measure = kind === "bus" ? "state" : "count";
  const start = midnight ? onClock(midnight) : 0;

  const curves = useMemo((): Curve[] | undefined => {
    if (!usual.data || !today.data) return;
    const weekday = (new Date(start).getUTCDay() + 6) % 7;
    const quarters = usual.data.quarters.filter((each) => each.weekday === weekday);
    const typical = Array.from({ length: DAY_MS / QUARTER_MS }, (_, index): Curve["points"][0] => {
      const at = start + index * QUARTER_MS;
      const found = quarters.find((each) => each.time === new Date(at).toISOString().slice(11, 16));
      const level = found?.state ? STATES.indexOf(found.state) : null;
      return [at, measure === "state" ? level : (found?.count ?? null)];
    });
    const partial = pointsOf(today.data, (each) => figureOf(each.partial, measure));
    const live = pointsOf(today.data, (each) => figureOf(each, measure));
    return [
      { name: t("today"), points: live, colour: COLOURS[0] },
      { name: t("usual"), points: typical, colour: "#868e96", look: "usual" },
      { name: t("partial"), points: partial, colour: COLOURS[1], look: "partial" },
    ];
  }, [usual.data, today.data, measure, start, t]);

  const error = usual.error ?? today.error;
  return (
    <>
      <Panel title={t("todayAndUsual")} about={t("gaps")}>
        {curves ? (
          <CurveChart
            label={t("todayAndUsual")}
            {...{ curves, measure, start }}
            end={start + DAY_MS}
          />
        ) : error ? (
          <Trouble error={error} />
        ) : (
          <Skeleton h="20rem" />
        )}
      </Panel>
      {children}
      <UsualWeekPanel week={usual.data} />
    </>
  );
}
