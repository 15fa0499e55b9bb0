// One location's history, or several side by side.
import { Group, MultiSelect, NativeSelect, SegmentedControl, Skeleton, Text } from "@mantine/core";
import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { DirectoryEntry, History } from "../schema.ts";
import { api } from "../shell/api.ts";
import { useDirectory } from "../shell/directory.ts";
import { Page, Panel } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { useChoices } from "../shell/useChoices.ts";
import { COLOURS, CurveChart } from "./CurveChart.tsx";
import { type Curve, figureOf, type Measure, pointsOf } from "./curves.ts";
import { Period, periodOf } from "./Period.tsx";
import { Totals } from "./Totals.tsx";
import { UsualWeekPanel } from "./UsualWeekPanel.tsx";

type Place = Pick<DirectoryEntry, "id" | "name"> & Partial<DirectoryEntry>;

function combine(results: UseQueryResult<History>[]) {
  return {
    histories: results.flatMap((each) => each.data ?? []),
    error: results.find((each) => each.error)?.error,
    waiting: results.some((each) => each.isPending),
  };
}

/** The site's locations, then those that were removed but still have a history. */
function usePlaces(): Place[] | undefined {
  const { t } = useTranslation("history");
  const directory = useDirectory();
  const kept = api.useQuery("get", "/v1/history").data?.locations;
  return useMemo(() => {
    const removed = (kept ?? [])
      .filter((each) => each.removed && !directory?.some(({ id }) => id === each.id))
      .map(({ id, name, kind }) => ({ id, name: t("removed", { name }), kind: kind ?? undefined }));
    return directory && [...directory, ...removed];
  }, [directory, kept, t]);
}

export default function HistoryPage() {
  const { t } = useTranslation("history");
  const [choices, change] = useChoices();
  const places = usePlaces();
  const named = [...new Set(choices.getAll("location"))].slice(0, COLOURS.length);
  // The page opens on the first location, and is bare only if the user takes that away.
  const ids = choices.size ? named : (places?.slice(0, 1).map((each) => each.id) ?? []);
  const shown = ids.map((id) => places?.find((each) => each.id === id));
  const only = ids.length === 1 ? ids[0] : undefined;
  const zone = (only && choices.get("zone")) || undefined;
  const period = periodOf(choices, "day", shown[0]?.timezone);
  const { span, start, end, step } = period;
  const choose: typeof change = (made) => change({ location: ids, span, ...made });
  const { histories, error, waiting } = useQueries({
    queries: ids.map((location_id) =>
      api.queryOptions(
        "get",
        "/v1/locations/{location_id}/history",
        {
          params: { path: { location_id }, query: { start, end, step, zone } },
        },
        { refetchInterval: 60_000 },
      ),
    ),
    combine,
  });
  const usual = api.useQuery(
    "get",
    "/v1/locations/{location_id}/usual",
    { params: { path: { location_id: only ?? "" }, query: { zone } } },
    { enabled: !!only },
  );

  const measures: Measure[] = ["count"];
  if (!zone && shown.every((each) => each?.kind === "bus")) measures.unshift("state");
  if (!zone && shown.every((each) => each?.kind === "hall" && each.capacity))
    measures.push("occupancy");
  const measure =
    measures.find((each) => each === choices.get("measure")) ?? measures[0] ?? "count";
  const curves = useCurves(histories, measure, places);
  const zones = only ? (shown[0]?.zones ?? []) : [];

  const measurePicker = measures.length > 1 && (
    <SegmentedControl
      size="xs"
      aria-label={t("measure.title")}
      value={measure}
      onChange={(measure) => choose({ measure })}
      data={measures.map((value) => ({ value, label: t(`measure.${value}`) }))}
    />
  );
  return (
    <Page title={t("title")} about={t("about", { most: COLOURS.length })}>
      <Group align="end" gap="xs">
        <MultiSelect
          flex="1 1 18rem"
          miw={0}
          label={t("locations")}
          placeholder={t("addLocation")}
          searchable
          hidePickedOptions
          limit={50}
          maxValues={COLOURS.length}
          nothingFoundMessage={t("noMatch")}
          data={places?.map(({ id, name }) => ({ value: id, label: name }))}
          value={ids}
          onChange={(location) => choose({ location, zone: null })}
        />
        {zones.length > 0 && (
          <NativeSelect
            label={t("zone")}
            data={[{ value: "", label: t("wholeLocation") }, ...zones]}
            value={zone ?? ""}
            onChange={(event) => choose({ zone: event.target.value })}
          />
        )}
        <Period period={period} choose={choose} />
      </Group>
      <Trouble error={error} />
      {ids.length ? (
        <Panel title={t(`measure.${measure}`)} about={t("gaps")} actions={measurePicker}>
          {waiting ? (
            <Skeleton h="20rem" />
          ) : (
            <>
              <CurveChart
                label={t(`measure.${measure}`)}
                {...{ curves, measure }}
                start={Date.parse(start)}
                end={Date.parse(end)}
              />
              <Totals histories={histories} />
            </>
          )}
        </Panel>
      ) : (
        places && <Text c="dimmed">{t("chooseOne")}</Text>
      )}
      {only && <UsualWeekPanel week={usual.data} />}
    </Page>
  );
}

function useCurves(histories: History[], measure: Measure, places: Place[] | undefined): Curve[] {
  const { t } = useTranslation("history");
  return useMemo(
    () =>
      histories.flatMap((history, index): Curve[] => {
        const capacity = places?.find((each) => each.id === history.id)?.capacity ?? 1;
        const colour = COLOURS[index] ?? COLOURS[0];
        const live = pointsOf(history, (each) => figureOf(each, measure, capacity));
        const partial = pointsOf(history, (each) => figureOf(each.partial, measure, capacity));
        if (histories.length > 1) {
          // ECharts takes curves of one name for one.
          const isShared = histories.some((each) => each !== history && each.name === history.name);
          const name = isShared ? `${history.name} (${history.id})` : history.name;
          return [
            { name, points: live, colour },
            { name: t("partialOf", { name }), points: partial, colour, look: "partial" },
          ];
        }
        const peaks = pointsOf(history, (each) =>
          figureOf({ ...each, mean: each.most }, measure, capacity),
        );
        return [
          { name: t("mean"), points: live, colour },
          { name: t("peak"), points: measure === "state" ? [] : peaks, colour, look: "peak" },
          { name: t("partial"), points: partial, colour: COLOURS[1], look: "partial" },
        ];
      }),
    [histories, measure, places, t],
  );
}
