// Importing a sheet of cameras, after a preview.
import "./setup.css";
import { Alert, Badge, Button, Group, List, NativeSelect, Stack, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { useMutation } from "@tanstack/react-query";
import { CircleAlert, FileSpreadsheet } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import type { Difference, ImportReport } from "../schema.ts";
import { address, call } from "../shell/api.ts";
import { Page, Panel } from "../shell/Page.tsx";
import { Rows } from "../shell/Rows.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { Trouble, tellDone } from "../shell/Trouble.tsx";
import { Export } from "./LocationList.tsx";
import { forgetLists } from "./saving.tsx";

// The content is read once, so that what is imported is what was previewed.
type Sheet = { name: string; content: ArrayBuffer; encoding: string };

const ENCODINGS = ["UTF-8", "GB18030", "Big5", "Windows-1252"];

async function send({ content, encoding }: Sheet, etag?: string): Promise<ImportReport> {
  const url = address("/v1/site/cameras.csv", { encoding, preview: etag ? undefined : "true" });
  const headers = { "Content-Type": "text/csv", ...(etag && { "If-Match": etag }) };
  return (await call(url, { method: "POST", headers, body: content })).json();
}

export default function ImportPage() {
  const { t } = useTranslation(["setup", "shell"]);
  const navigate = useNavigate();
  const preview = useMutation({ mutationFn: (sheet: Sheet) => send(sheet) });
  const { variables: sheet, data: report } = preview;
  const applying = useMutation({
    mutationFn: () => send(sheet as Sheet, report?.etag),
    onError: () => sheet && preview.mutate(sheet),
    onSuccess({ added, changed }) {
      forgetLists();
      tellDone(t("import.done", { added, changed }));
      navigate("/setup");
    },
  });

  async function take([file]: File[]) {
    applying.reset();
    if (file) preview.mutate({ name: file.name, content: await file.arrayBuffer(), encoding: "" });
  }

  const ready = report && !report.faults.length && report.added + report.changed > 0;
  return (
    <Page
      title={t("import.title")}
      about={t("import.about")}
      actions={<Export file="cameras.csv" label={t("import.template")} />}
    >
      <Dropzone
        onDrop={take}
        multiple={false}
        loading={preview.isPending}
        inputProps={{ "aria-label": t("import.drop") }}
      >
        <Stack align="center" gap={4} py="md" ta="center">
          <FileSpreadsheet size={36} strokeWidth={1.5} />
          <Text fw={600}>{sheet?.name ?? t("import.drop")}</Text>
          <Text size="sm" c="dimmed">
            {t("import.columns")}
          </Text>
        </Stack>
      </Dropzone>
      {sheet && (
        <NativeSelect
          label={t("import.encoding")}
          maw="16rem"
          value={sheet.encoding}
          onChange={(event) => preview.mutate({ ...sheet, encoding: event.target.value })}
          data={[{ value: "", label: t("import.automatic") }, ...ENCODINGS]}
        />
      )}
      <Trouble error={preview.error ?? applying.error} />
      {report && (
        <Panel
          title={t("import.preview")}
          about={t("import.counts", { ...report })}
          actions={
            <Button
              disabled={!ready}
              loading={applying.isPending}
              onClick={() => applying.mutate()}
            >
              {t("import.apply")}
            </Button>
          }
        >
          <Preview report={report} />
        </Panel>
      )}
    </Page>
  );
}

/** A fault starts with its column, whose title the sheet may have in Chinese. */
function Fault({ detail }: { detail: string }) {
  const { t, i18n } = useTranslation("setup");
  const column = /^\w+(?=: )/.exec(detail)?.[0];
  const title = i18n.language === "zh" && t(`field.${column as "name"}`, { defaultValue: "" });
  return (
    <Sentence text={title ? detail.replace(`${column}: `, `${title}（${column}）：`) : detail} />
  );
}

function Preview({ report }: { report: ImportReport }) {
  const { t } = useTranslation("setup");
  const { faults, changes, ignored_columns } = report;
  const more = report.added + report.changed - changes.length;
  return (
    <>
      {!!faults.length && (
        <Alert color="red" icon={<CircleAlert />} title={t("import.faults")}>
          <List size="sm" listStyleType="none" p={0}>
            {faults.map(({ row, detail }) => (
              <List.Item key={row + detail}>
                <b>{t("import.row", { row })}</b> <Fault detail={detail} />
              </List.Item>
            ))}
          </List>
        </Alert>
      )}
      {!!ignored_columns.length && (
        <Text size="sm">{t("import.ignored", { columns: ignored_columns.join(", ") })}</Text>
      )}
      <Rows
        rows={changes}
        keyOf={(each) => each.id}
        empty={faults.length ? "" : t("import.nothing")}
        columns={[
          { title: t("location"), cell: ({ name }) => <b>{name}</b> },
          {
            title: t("import.action"),
            cell: ({ action }) => (
              <Badge variant="light" color={action === "add" ? "teal" : "yellow"} miw="max-content">
                {t(`import.${action}`)}
              </Badge>
            ),
          },
          {
            title: t("settings"),
            cell: ({ differences }) =>
              [...Map.groupBy(differences, (each) => each.camera)].map(([camera, own]) => (
                <Differences key={camera ?? ""} camera={camera} differences={own} />
              )),
          },
        ]}
      />
      {more > 0 && <Text size="sm">{t("import.more", { count: more })}</Text>}
    </>
  );
}

function Differences({
  camera,
  differences,
}: {
  camera: string | null;
  differences: Difference[];
}) {
  const { t } = useTranslation("setup");
  return (
    <Group gap="0 1em" style={{ overflowWrap: "anywhere" }}>
      {camera && <b>{t("camera.title", { id: camera })}</b>}
      {differences.map(({ column, before, after }) => (
        <span key={column}>
          <Text span inherit c="dimmed">
            {t(`field.${column as "name"}`)}
          </Text>{" "}
          {before && <del>{before}</del>}
          {before && " → "}
          {after || "–"}
        </span>
      ))}
    </Group>
  );
}
