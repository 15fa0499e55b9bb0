// Every location, and the ways to add, import and export them.
import { Anchor, Badge, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { Cctv, Download, Lock, Plus, Upload } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { ListedLocation } from "../schema.ts";
import { address, api } from "../shell/api.ts";
import { compare, finder } from "../shell/directory.ts";
import { Page, Panel } from "../shell/Page.tsx";
import { usePaged } from "../shell/paging.tsx";
import { Rows } from "../shell/Rows.tsx";
import { SearchField } from "../shell/SearchField.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { settingsRoute } from "./routes.ts";

const PER_PAGE = 25;

export default function LocationList() {
  const { t } = useTranslation(["setup", "shell"]);
  const { data, error } = api.useQuery("get", "/v1/site/locations");
  const actions = (
    <>
      <Button
        component={Link}
        to="/setup/import"
        variant="default"
        leftSection={<Upload size={16} />}
      >
        {t("import.title")}
      </Button>
      <Button component={Link} to="/setup/new" leftSection={<Plus size={16} />}>
        {t("add")}
      </Button>
    </>
  );
  return (
    <Page title={t("title")} about={t("about")} actions={actions}>
      <Trouble error={error} />
      {data?.length === 0 && (
        <Paper withBorder p="xl">
          <Stack align="center" gap="xs" ta="center">
            <Cctv size={40} strokeWidth={1.5} />
            <Text fw={600}>{t("none")}</Text>
            <Text c="dimmed">{t("noneHint")}</Text>
          </Stack>
        </Paper>
      )}
      {!!data?.length && (
        <>
          <Listing locations={data} />
          <Panel title={t("export.title")} about={t("export.about")}>
            <Group gap="xs">
              <Export file="cameras.csv" label={t("export.csv")} />
              <Export file="site.yaml" label={t("export.yaml")} />
            </Group>
          </Panel>
        </>
      )}
    </Page>
  );
}

export function Export({ file, label }: { file: string; label: string }) {
  return (
    <Button
      component="a"
      href={address(`/v1/site/${file}`)}
      download
      variant="default"
      leftSection={<Download size={16} />}
    >
      {label}
    </Button>
  );
}

function Listing({ locations }: { locations: ListedLocation[] }) {
  const { t } = useTranslation(["setup", "shell"]);
  const [search, setSearch] = useState("");
  const finds = finder(search);
  const found = locations
    .filter((each) => finds(each.id, each.name, each.group, each.pool, each.route))
    .sort((a, b) => compare(a.name, b.name));
  const { shown, pager } = usePaged(found, PER_PAGE, search);
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        <Group justify="space-between">
          <SearchField label={t("search")} value={search} onChange={setSearch} flex="0 1 22rem" />
          <Text size="sm" c="dimmed" role="status">
            {t("found", { count: found.length })}
          </Text>
        </Group>
        <Rows
          rows={shown}
          keyOf={(each) => each.id}
          empty={t("noMatch")}
          columns={[
            {
              title: t("location"),
              cell: ({ id, name, owner }) => (
                <Group gap="0 0.75rem" style={{ overflowWrap: "anywhere" }}>
                  <Anchor component={Link} to={settingsRoute(id)} size="sm" fw={600}>
                    {name}
                  </Anchor>
                  {id !== name && (
                    <Text size="sm" c="dimmed">
                      {id}
                    </Text>
                  )}
                  {owner === "file" && (
                    <Badge variant="light" color="gray" leftSection={<Lock size={12} />}>
                      {t("fromFile")}
                    </Badge>
                  )}
                </Group>
              ),
            },
            { title: t("field.kind"), cell: (each) => t(`shell:kind.${each.kind}`) },
            { title: t("field.group"), cell: (each) => each.group ?? "–" },
            { title: t("cameras"), cell: (each) => each.cameras.length },
          ]}
        />
        {pager}
      </Stack>
    </Paper>
  );
}
