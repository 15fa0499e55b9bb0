// Every location, fullest first.
import { Button, Code, Skeleton, Text } from "@mantine/core";
import { Maximize, Minimize } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Lost } from "../shell/Lost.tsx";
import { Page, Panel } from "../shell/Page.tsx";
import { useChoices } from "../shell/useChoices.ts";
import { CardGrid } from "./CardGrid.tsx";
import { Filters, Tallies } from "./Filters.tsx";
import { chosen, useListing } from "./listing.ts";

export default function Overview({ wall }: { wall?: boolean }) {
  const { t } = useTranslation("watch");
  const state = useChoices();
  const { all, lost } = useListing();
  const shown = all && chosen(all, state[0]);
  const toggle = (
    <Button
      component={Link}
      to={`${wall ? "/" : "/wall"}?${state[0]}`}
      variant="default"
      visibleFrom={wall ? undefined : "sm"}
      leftSection={wall ? <Minimize size="1rem" /> : <Maximize size="1rem" />}
    >
      {t(wall ? "leaveWall" : "wall")}
    </Button>
  );
  return (
    <Page title={t("overview")} about={t("fullestFirst")} actions={toggle}>
      {lost && <Lost />}
      {!all && !lost && <Skeleton h="10rem" />}
      {all?.length === 0 && (
        <Panel title={t("noLocations")} about={t("howToAdd")}>
          <Code block style={{ whiteSpace: "pre-wrap" }}>
            {"scripts/run rtsp://user:password@camera/stream\nscripts/run --site site.yaml"}
          </Code>
        </Panel>
      )}
      {!!all?.length && shown && (
        <>
          <Tallies {...{ all, state, lost }} />
          {!wall && <Filters {...{ all, state }} />}
          {!shown.length && <Text role="status">{t("noMatch")}</Text>}
          <CardGrid key={`${state[0]}`} readings={shown} lost={lost} />
        </>
      )}
    </Page>
  );
}
