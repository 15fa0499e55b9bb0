// The list of receivers, each with its test button.
import { Button, Modal } from "@mantine/core";
import { Plus, Send } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ListedReceiver } from "../schema.ts";
import { api, refresh } from "../shell/api.ts";
import { Panel } from "../shell/Page.tsx";
import { Rows } from "../shell/Rows.tsx";
import { tellDone, tellTrouble } from "../shell/Trouble.tsx";
import { EditAndDelete } from "./EditAndDelete.tsx";
import { ReceiverForm } from "./ReceiverForm.tsx";

export function Receivers({ receivers }: { receivers: ListedReceiver[] | undefined }) {
  const { t } = useTranslation(["alerts", "shell"]);
  const [editing, setEditing] = useState<{ receiver?: ListedReceiver }>();
  const remove = api.useMutation("delete", "/v1/alerts/receivers/{id}", {
    onError: tellTrouble,
    onSettled: () => refresh("/v1/alerts/receivers"),
  });

  function buttons(receiver: ListedReceiver) {
    const { id } = receiver;
    const name = receiver.name ?? id;
    return (
      <>
        <TestButton {...{ id, name }} />
        <EditAndDelete
          name={name}
          warning={t("deleteReceiver")}
          onEdit={() => setEditing({ receiver })}
          onDelete={() => remove.mutate({ params: { path: { id } } })}
        />
      </>
    );
  }

  const close = () => setEditing(undefined);
  const add = (
    <Button size="xs" leftSection={<Plus size="1rem" />} onClick={() => setEditing({})}>
      {t("addReceiver")}
    </Button>
  );
  const edited = editing?.receiver;
  return (
    <Panel title={t("receivers")} actions={add}>
      <Rows
        rows={receivers}
        keyOf={(each) => each.id}
        empty={t("noReceivers")}
        columns={[
          { title: t("name"), cell: (each) => <b>{each.name ?? each.id}</b> },
          { title: t("kind"), cell: (each) => t(`kinds.${each.kind}`) },
          { title: t("waiting"), cell: (each) => each.waiting },
          { title: t("shell:actions"), actions: true, cell: buttons },
        ]}
      />
      <Modal
        opened={!!editing}
        onClose={close}
        size="lg"
        closeOnClickOutside={false}
        title={edited ? t("editOne", { name: edited.name ?? edited.id }) : t("addReceiver")}
      >
        {editing && <ReceiverForm receiver={edited} onClose={close} />}
      </Modal>
    </Panel>
  );
}

function TestButton({ id, name }: { id: string; name: string }) {
  const { t } = useTranslation("alerts");
  const test = api.useMutation("post", "/v1/alerts/receivers/{id}/test", {
    onSuccess: ({ outcome, detail }) =>
      outcome === "delivered" ? tellDone(t("tested", { name })) : tellTrouble(detail),
    onError: tellTrouble,
    onSettled: () => refresh("/v1/alerts/deliveries"),
  });
  return (
    <Button
      variant="default"
      size="xs"
      aria-label={t("testOne", { name })}
      leftSection={<Send size="0.9rem" />}
      loading={test.isPending}
      onClick={() => test.mutate({ params: { path: { id } } })}
    >
      {t("test")}
    </Button>
  );
}
