// The tokens that are good now.
import { Button, Modal, Paper } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { ListedToken } from "../schema.ts";
import { api, refresh } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { compare } from "../shell/directory.ts";
import { Page } from "../shell/Page.tsx";
import { Rows } from "../shell/Rows.tsx";
import { Trouble, tellTrouble } from "../shell/Trouble.tsx";
import { TokenForm } from "./TokenForm.tsx";

export default function Tokens() {
  const { t } = useTranslation(["tokens", "shell"]);
  const [making, { open, close }] = useDisclosure();
  const { data, error } = api.useQuery("get", "/v1/tokens");
  const revoke = api.useMutation("delete", "/v1/tokens/{id}", {
    onError: tellTrouble,
    onSettled: () => refresh("/v1/tokens"),
  });

  function revokeButton({ id, name }: ListedToken) {
    const title = t("revokeOne", { name });
    const onConfirm = () => revoke.mutate({ params: { path: { id } } });
    const ask = () => confirm({ title, text: t("revokeText"), verb: t("revoke"), onConfirm });
    return (
      <Button variant="default" size="xs" aria-label={title} onClick={ask}>
        {t("revoke")}
      </Button>
    );
  }

  const make = (
    <Button leftSection={<Plus size="1rem" />} onClick={open}>
      {t("make")}
    </Button>
  );
  return (
    <Page title={t("title")} about={t("about")} actions={make}>
      <Trouble error={error} />
      <Paper withBorder p="md">
        <Rows
          rows={data?.toSorted((a, b) => compare(a.name, b.name))}
          keyOf={(each) => each.id}
          empty={t("none")}
          columns={[
            { title: t("name"), cell: (each) => <b>{each.name}</b> },
            { title: t("role"), cell: (each) => t(`shell:role.${each.role ?? "viewer"}`) },
            { title: t("cameras"), cell: (each) => each.cameras?.join(", ") || "—" },
            { title: t("shell:actions"), actions: true, cell: revokeButton },
          ]}
        />
      </Paper>
      <Modal
        opened={making}
        onClose={close}
        title={t("make")}
        size="lg"
        closeOnClickOutside={false}
      >
        <TokenForm onClose={close} />
      </Modal>
    </Page>
  );
}
