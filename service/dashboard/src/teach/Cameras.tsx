// Every camera's measured error, with those that need teaching first.
import { Alert, Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "react-router";
import type { TaughtCamera } from "../schema.ts";
import { api } from "../shell/api.ts";
import { finder } from "../shell/directory.ts";
import { Page } from "../shell/Page.tsx";
import { usePaged } from "../shell/paging.tsx";
import { SearchField } from "../shell/SearchField.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { CAMERAS, routeOf, titleOf } from "./camera.ts";
import { MeasuredError, Verdict } from "./Trust.tsx";

export default function Cameras() {
  const { t } = useTranslation("teach");
  const [query] = useSearchParams();
  const [search, setSearch] = useState(query.get("q") ?? "");
  const { data, error } = api.useQuery("get", CAMERAS, {}, { refetchInterval: 15_000 });
  const cameras = data?.cameras ?? [];
  const poor = cameras.filter((each) => each.trust.verdict === "needs_teaching").length;
  const finds = finder(search);
  const { shown, pager } = usePaged(
    cameras.filter((each) => finds(each.camera, each.location_name)),
    25,
    search,
  );
  return (
    <Page title={t("title")} about={t("about")}>
      <Trouble error={error} />
      {poor > 0 && (
        <Alert color="orange" role="status" icon={<TriangleAlert />}>
          {t("poor", { count: poor })}
        </Alert>
      )}
      <SearchField label={t("search")} value={search} onChange={setSearch} maw={360} />
      {data && !shown.length && (
        <Text c="dimmed">{t(cameras.length ? "noMatch" : "noCameras")}</Text>
      )}
      <Stack gap="xs">
        {shown.map((each) => (
          <Row key={each.camera} camera={each} />
        ))}
      </Stack>
      {pager}
    </Page>
  );
}

function Row({ camera }: { camera: TaughtCamera }) {
  const { t } = useTranslation("teach");
  const { kept, labelled, keeping, removed } = camera;
  return (
    <Paper component="article" aria-label={titleOf(camera)} withBorder px="md" py="sm">
      <Group gap="sm">
        <div style={{ flex: "1 1 18rem", minWidth: 0 }}>
          <Anchor component={Link} to={routeOf(camera.camera)} fw={600}>
            {titleOf(camera)}
          </Anchor>
          <Text size="sm" c="dimmed">
            <MeasuredError trust={camera.trust} />
            {kept > 0 && ` · ${t("frames.labelled", { labelled, kept })}`}
            {keeping && ` · ${t("keep.ongoing")}`}
          </Text>
        </div>
        <Verdict camera={camera} />
        {!removed && (
          <Button
            component={Link}
            to={routeOf(camera.camera, "/check")}
            variant="default"
            size="xs"
            ml="auto"
          >
            {t("check.title")}
          </Button>
        )}
      </Group>
    </Paper>
  );
}
