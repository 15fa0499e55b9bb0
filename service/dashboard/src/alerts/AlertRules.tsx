// The admin's page of rules, receivers and deliveries.
import { Badge } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { ListedAttempt } from "../schema.ts";
import { api } from "../shell/api.ts";
import { Page, Panel } from "../shell/Page.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { useTimes } from "../shell/times.ts";
import { Log } from "./Log.tsx";
import { Receivers } from "./Receivers.tsx";
import { Rules } from "./Rules.tsx";

const STAGES = ["started", "cleared", "test"] as const;

export default function AlertRules() {
  const { t } = useTranslation("alerts");
  const times = useTimes();
  const { data, error } = api.useQuery(
    "get",
    "/v1/alerts/receivers",
    {},
    { refetchInterval: 5000 },
  );
  const names = new Map(data?.map(({ id, name }) => [id, name ?? id]));

  function event({ event_id }: ListedAttempt) {
    const stage = STAGES.find((each) => event_id.endsWith(each));
    return stage && t(`stage.${stage}`);
  }

  return (
    <Page title={t("rulesTitle")} about={t("rulesAbout")}>
      <Trouble error={error} />
      <Rules receivers={names} />
      <Receivers receivers={data} />
      <Panel title={t("deliveries")} about={t("about")}>
        <Log<ListedAttempt>
          path="/v1/alerts/deliveries"
          empty={t("noDeliveries")}
          columns={[
            { title: t("time"), cell: (each) => times.here(each.at) },
            {
              title: t("receiver"),
              cell: (each) => names.get(each.receiver_id) ?? each.receiver_id,
            },
            { title: t("event"), cell: event },
            {
              title: t("outcome"),
              cell: ({ outcome, detail }) => (
                <>
                  <Badge color={outcome === "delivered" ? "teal" : "red"} variant="light" mr="xs">
                    {t(`outcomes.${outcome}`)}
                  </Badge>
                  {detail && <Sentence text={detail} />}
                </>
              ),
            },
          ]}
        />
      </Panel>
    </Page>
  );
}
