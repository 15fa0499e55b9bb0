// The alerts that are on, and the log of their starts and ends.
import { Anchor, Badge } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Alert, ListedEvent } from "../schema.ts";
import { client } from "../shell/api.ts";
import { Lost } from "../shell/Lost.tsx";
import { Page, Panel } from "../shell/Page.tsx";
import { type Column, Rows } from "../shell/Rows.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { useTimes } from "../shell/times.ts";
import { useFresh } from "../shell/useFresh.ts";
import { conditionOf, shown } from "./conditions.ts";
import { Log } from "./Log.tsx";

const MOST_SHOWN = 100;
const COLOURS = { started: "red", cleared: "teal", withdrawn: "gray" };

export default function Alerts() {
  const { t } = useTranslation("alerts");
  const times = useTimes();
  const { data, lost } = useFresh(
    ["alerts"],
    (signal) => client.GET("/v1/alerts", { signal }),
    3000,
  );
  const columns: Column<Alert>[] = [
    {
      title: t("location"),
      cell: (each) => (
        <Anchor component={Link} to={`/locations/${encodeURIComponent(each.location_id)}`} inherit>
          {each.location_name}
        </Anchor>
      ),
    },
    { title: t("rule"), cell: (each) => each.rule.name ?? each.rule_id },
    { title: t("details"), cell: (each) => <Details alert={each} /> },
  ];

  function stage({ data: alert }: ListedEvent) {
    const stage = alert?.withdrawn ? "withdrawn" : alert?.cleared_at ? "cleared" : "started";
    return (
      <Badge color={COLOURS[stage]} variant="light">
        {t(`stage.${stage}`)}
      </Badge>
    );
  }

  return (
    <Page title={t("title")} about={t("about")}>
      {lost && <Lost />}
      <Panel
        title={t("on")}
        about={
          data && data.length > MOST_SHOWN && t("newest", { shown: MOST_SHOWN, all: data.length })
        }
      >
        <Rows
          rows={lost ? undefined : data?.slice(0, MOST_SHOWN)}
          keyOf={(each) => each.id}
          empty={t("noneOn")}
          columns={[{ title: t("since"), cell: (each) => times.here(each.started_at) }, ...columns]}
        />
      </Panel>
      <Panel title={t("log")}>
        <Log<ListedEvent>
          path="/v1/alerts/events"
          empty={t("noEvents")}
          columns={[
            { title: t("time"), cell: (each) => times.here(each.timestamp) },
            { title: t("event"), cell: stage },
            ...columns.map(({ title, cell }) => ({
              title,
              cell: (each: ListedEvent) => each.data && cell(each.data),
            })),
          ]}
        />
      </Panel>
    </Page>
  );
}

function Details({ alert: { rule, value, partial, camera_id, reason } }: { alert: Alert }) {
  const { t } = useTranslation(["alerts", "shell"]);
  const unit = rule.when === "occupancy" ? "%" : "";
  const figure =
    typeof value === "number" ? shown(value, rule.when) + unit : value && t(`shell:state.${value}`);
  return (
    <>
      {camera_id ? t("camera", { camera: camera_id }) : conditionOf(rule)}
      {figure && ` · ${partial ? "≥ " : ""}${figure}`}
      {reason && " · "}
      {reason && <Sentence text={reason} />}
    </>
  );
}
