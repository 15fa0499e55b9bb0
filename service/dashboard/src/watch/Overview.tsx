// Every location's reading.
import { Alert, SimpleGrid, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { client } from "../shell/api.ts";
import { Page } from "../shell/Page.tsx";
import { useFresh } from "../shell/useFresh.ts";
import { LocationCard } from "./LocationCard.tsx";

export default function Overview() {
  const { t } = useTranslation(["watch", "shell"]);
  const { data, lost } = useFresh(["locations"], (signal) =>
    client.GET("/v1/locations", { signal }),
  );
  return (
    <Page title={t("overview")}>
      {lost && <Alert color="red">{t("shell:lost")}</Alert>}
      {data?.locations.length === 0 && <Text>{t("noLocations")}</Text>}
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
        {data?.locations.map((each) => (
          <LocationCard key={each.id} reading={each} lost={lost} />
        ))}
      </SimpleGrid>
    </Page>
  );
}
