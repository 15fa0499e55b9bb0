// Every location, fullest first.
import { Button, Skeleton, Text } from "@mantine/core";
import { Maximize, Minimize } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Lost } from "../shell/Lost.tsx";
import { Page, Panel } from "../shell/Page.tsx";
import { useAllowed } from "../shell/session.ts";
import { useChoices } from "../shell/useChoices.ts";
import { CardGrid } from "./CardGrid.tsx";
import { Filters, Tallies } from "./Filters.tsx";
import { chosen, useListing } from "./listing.ts";

export default function Overview({ wall }: { wall?: boolean }) {
  const { t } = useTranslation(["watch", "setup", "shell"]);
  const isAdmin = useAllowed("admin");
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
        <Panel title={t("noLocations")} about={t(isAdmin ? "howToAdd" : "whoAdds")}>
          <Button component={Link} to="/setup/new" mr="auto">
            {t(isAdmin ? "setup:add" : "shell:signIn")}
          </Button>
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
