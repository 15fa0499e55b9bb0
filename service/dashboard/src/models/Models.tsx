// The stored models, and a place to upload one.
import { Badge, Button, Paper } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { ListedModel } from "../schema.ts";
import { address, api, call, refresh } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { compare } from "../shell/directory.ts";
import { FileDrop } from "../shell/FileDrop.tsx";
import { Page } from "../shell/Page.tsx";
import { Rows } from "../shell/Rows.tsx";
import { Trouble, tellDone, tellTrouble } from "../shell/Trouble.tsx";

const MODELS = "/v1/models";
const MOST_NAMED = 5;

/** "lobby (2).onnx" is stored as lobby-2. */
function nameOf(file: File): string {
  const stem = file.name.normalize().replace(/\.onnx$/i, "");
  return (stem.match(/[\p{L}\p{N}_]+/gu) ?? ["model"]).join("-").slice(0, 64);
}

function named({ cameras }: ListedModel): string {
  const more = cameras.length - MOST_NAMED;
  return (cameras.slice(0, MOST_NAMED).join(", ") || "—") + (more > 0 ? `, +${more}` : "");
}

export default function Models() {
  const { t } = useTranslation(["models", "shell"]);
  const { data, error, refetch } = api.useQuery("get", MODELS);
  const upload = useMutation({
    mutationFn: (body: File) =>
      call(address(`${MODELS}/${encodeURIComponent(nameOf(body))}`), { method: "PUT", body }),
    onSuccess: (_, file) => tellDone(t("uploaded", { name: nameOf(file) })),
    onSettled: () => refresh(MODELS),
  });
  const remove = api.useMutation("delete", `${MODELS}/{name}`, {
    onError: tellTrouble,
    onSettled: () => refresh(MODELS),
  });

  async function take([file, ...others]: File[]) {
    if (!file || others.length) throw new Error(t("oneOnly"));
    const [name, onConfirm] = [nameOf(file), () => upload.mutate(file)];
    // Another admin may have taken the name since the list was read.
    const stored = (await refetch({ throwOnError: true })).data;
    if (!stored?.some((each) => each.name === name)) return onConfirm();
    const title = t("replaceOne", { name });
    confirm({ title, text: t("replaceText"), verb: t("replace"), onConfirm });
  }

  function action({ name, owner, cameras }: ListedModel) {
    if (owner === "file") return <Badge variant="default">{t("fromFile")}</Badge>;
    const [title, verb] = [t("deleteOne", { name }), t("shell:delete")];
    const onConfirm = () => remove.mutate({ params: { path: { name } } });
    return (
      <Button
        variant="default"
        size="xs"
        aria-label={title}
        disabled={cameras.length > 0}
        onClick={() => confirm({ title, text: t("deleteText"), verb, onConfirm })}
      >
        {verb}
      </Button>
    );
  }

  return (
    <Page title={t("title")} about={t("about")}>
      <FileDrop
        onDrop={(files) => take(files).catch(tellTrouble)}
        loading={upload.isPending}
        icon={Upload}
        label={t("drop")}
        hint={t("limits")}
      />
      <Trouble error={upload.error ?? error} />
      <Paper withBorder p="md">
        <Rows
          rows={data?.toSorted((a, b) => compare(a.name, b.name))}
          keyOf={(each) => each.name}
          empty={t("none")}
          columns={[
            { title: t("name"), cell: (each) => <b>{each.name}</b> },
            { title: t("size"), cell: (each) => `${(each.size_bytes / 2 ** 20).toFixed(1)} MB` },
            { title: t("cameras"), cell: named },
            { title: t("shell:actions"), actions: true, cell: action },
          ]}
        />
      </Paper>
    </Page>
  );
}
