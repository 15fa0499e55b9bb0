// One location.
import { Alert } from "@mantine/core";
import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useParams } from "react-router";
import { panels } from "../features.ts";
import { client } from "../shell/api.ts";
import { Page } from "../shell/Page.tsx";
import { allows, useSession } from "../shell/session.ts";
import { Trouble } from "../shell/Trouble.tsx";
import { useFresh } from "../shell/useFresh.ts";
import { LocationCard } from "./LocationCard.tsx";

export default function LocationPage() {
  const { t } = useTranslation();
  const { id = "" } = useParams();
  const role = useSession().data?.role;
  const { data, lost, refusal } = useFresh(["location", id], (signal) =>
    client.GET("/v1/locations/{location_id}", { params: { path: { location_id: id } }, signal }),
  );
  const added = (place: string) =>
    data &&
    panels
      .filter((each) => each.place === place && allows(role, each.needs))
      .map(({ Panel, order }) => (
        <Suspense key={`${id} ${order}`}>
          <Panel reading={data} />
        </Suspense>
      ));
  return (
    <Page title={data?.name ?? id} actions={added("actions")}>
      <Trouble error={refusal} />
      {lost && <Alert color="red">{t("lost")}</Alert>}
      {data && <LocationCard reading={data} lost={lost} />}
      {added("body")}
    </Page>
  );
}
