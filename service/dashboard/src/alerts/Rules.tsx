// The list of rules.
import { Button, Modal, Text } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ListedRule } from "../schema.ts";
import { api, refresh } from "../shell/api.ts";
import { useDirectory } from "../shell/directory.ts";
import { Panel } from "../shell/Page.tsx";
import { Rows } from "../shell/Rows.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { tellTrouble } from "../shell/Trouble.tsx";
import { conditionOf } from "./conditions.ts";
import { EditAndDelete } from "./EditAndDelete.tsx";
import { RuleForm } from "./RuleForm.tsx";

/** `receivers` are their names, by id. */
export function Rules({ receivers }: { receivers: Map<string, string> }) {
  const { t } = useTranslation(["alerts", "shell"]);
  const [editing, setEditing] = useState<{ rule?: ListedRule }>();
  const directory = useDirectory();
  const { data } = api.useQuery("get", "/v1/alerts/rules", {}, { refetchInterval: 5000 });
  const remove = api.useMutation("delete", "/v1/alerts/rules/{id}", {
    onError: tellTrouble,
    onSettled: () => refresh("/v1/alerts/rules"),
  });

  function where({ location, group, fault }: ListedRule) {
    const name = directory?.find((each) => each.id === location)?.name ?? location;
    return (
      <>
        {name ?? (group ? t("group", { group }) : t("everywhere"))}
        {fault && (
          <Text size="sm" c="var(--mantine-color-error)">
            <Sentence text={fault} />
          </Text>
        )}
      </>
    );
  }

  const close = () => setEditing(undefined);
  const add = (
    <Button size="xs" leftSection={<Plus size="1rem" />} onClick={() => setEditing({})}>
      {t("addRule")}
    </Button>
  );
  const edited = editing?.rule;
  return (
    <Panel title={t("rules")} actions={add}>
      <Rows
        rows={data}
        keyOf={(each) => each.id}
        empty={t("noRules")}
        columns={[
          { title: t("name"), cell: (each) => <b>{each.name ?? each.id}</b> },
          {
            title: t("when"),
            cell: (each) => t("lasting", { condition: conditionOf(each), seconds: each.for_s }),
          },
          { title: t("where"), cell: where },
          {
            title: t("tell"),
            cell: (each) => each.receivers?.map((id) => receivers.get(id) ?? id).join(", ") || "—",
          },
          {
            title: t("shell:actions"),
            actions: true,
            cell: (rule) => (
              <EditAndDelete
                name={rule.name ?? rule.id}
                warning={t("deleteRule")}
                onEdit={() => setEditing({ rule })}
                onDelete={() => remove.mutate({ params: { path: { id: rule.id } } })}
              />
            ),
          },
        ]}
      />
      <Modal
        opened={!!editing}
        onClose={close}
        size="lg"
        closeOnClickOutside={false}
        title={edited ? t("editOne", { name: edited.name ?? edited.id }) : t("addRule")}
      >
        {editing && <RuleForm rule={edited} receivers={receivers} onClose={close} />}
      </Modal>
    </Panel>
  );
}
