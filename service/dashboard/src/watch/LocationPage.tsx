// One location: now, today, its cameras and its usual week.
import { Button, SimpleGrid, Skeleton } from "@mantine/core";
import { ChartLine } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import { panels } from "../features.ts";
import { client } from "../shell/api.ts";
import { useDirectory } from "../shell/directory.ts";
import { Lost } from "../shell/Lost.tsx";
import { Page } from "../shell/Page.tsx";
import { allows, useSession } from "../shell/session.ts";
import { Trouble } from "../shell/Trouble.tsx";
import { useFresh } from "../shell/useFresh.ts";
import { CameraHealth } from "./CameraHealth.tsx";
import { Now } from "./Now.tsx";

const Today = lazy(() => import("../history/Today.tsx"));

export default function LocationPage() {
  const { t } = useTranslation(["watch", "shell"]);
  const { id = "" } = useParams();
  const role = useSession().data?.role;
  const entry = useDirectory()?.find((each) => each.id === id);
  const { data, lost, refusal } = useFresh(["location", id], (signal) =>
    client.GET("/v1/locations/{location_id}", { params: { path: { location_id: id } }, signal }),
  );
  if (!data) {
    return (
      <Page title={entry?.name ?? id}>
        {lost ? <Lost /> : refusal ? <Trouble error={refusal} /> : <Skeleton h="12rem" />}
      </Page>
    );
  }

  const added = (place: string) =>
    panels.map(
      ({ Panel, ...each }, index) =>
        each.place === place &&
        allows(role, each.needs) && (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list is fixed at build time
          <Suspense key={`${id} ${index}`}>
            <Panel reading={data} />
          </Suspense>
        ),
    );
  const { name, kind, route } = data;
  const facts = [
    t(`shell:kind.${kind}`),
    route && t("route", { route }),
    entry?.group,
    entry?.address,
  ];
  const actions = (
    <>
      <Button
        component={Link}
        to={`/history?${new URLSearchParams({ location: id })}`}
        variant="default"
        leftSection={<ChartLine size="1rem" />}
      >
        {t("history")}
      </Button>
      {added("actions")}
    </>
  );
  return (
    <Page title={name} about={facts.filter(Boolean).join(" · ")} actions={actions}>
      {lost && <Lost />}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Now reading={data} entry={entry} lost={lost} />
        <CameraHealth reading={data} lost={lost} />
      </SimpleGrid>
      <Suspense fallback={<Skeleton h="22rem" />}>
        <Today id={id} kind={kind}>
          {added("body")}
        </Today>
      </Suspense>
    </Page>
  );
}
