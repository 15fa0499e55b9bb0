// Every location, and the ways to add, import and export them.
import {
  Anchor,
  Badge,
  Button,
  Group,
  Pagination,
  Paper,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { Cctv, Download, Lock, Plus, Search, Upload } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { ListedLocation } from "../schema.ts";
import { address, api } from "../shell/api.ts";
import { compare, finder } from "../shell/directory.ts";
import { Page, Panel } from "../shell/Page.tsx";
import { Rows } from "../shell/Rows.tsx";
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
  const [page, setPage] = useState(1);
  const finds = finder(search);
  const found = locations
    .filter((each) => finds(each.id, each.name, each.group, each.pool, each.route))
    .sort((a, b) => compare(a.name, b.name));
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        <Group justify="space-between">
          <TextInput
            type="search"
            aria-label={t("search")}
            placeholder={t("search")}
            leftSection={<Search size={16} />}
            flex="0 1 22rem"
            value={search}
            onChange={(event) => {
              setSearch(event.target.value);
              setPage(1);
            }}
          />
          <Text size="sm" c="dimmed" role="status">
            {t("found", { count: found.length })}
          </Text>
        </Group>
        <Rows
          rows={found.slice((page - 1) * PER_PAGE, page * PER_PAGE)}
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
        <Pagination
          hideWithOnePage
          withControls={false}
          total={Math.ceil(found.length / PER_PAGE)}
          value={page}
          onChange={setPage}
          getItemProps={(number) => ({ "aria-label": t("page", { number }) })}
        />
      </Stack>
    </Paper>
  );
}
