// The two buttons of a rule's or a receiver's row.
import { ActionIcon } from "@mantine/core";
import { Pencil, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { confirm } from "../shell/confirm.tsx";

type Props = { name: string; warning: string; onEdit(): void; onDelete(): void };

export function EditAndDelete({ name, warning, onEdit, onDelete }: Props) {
  const { t } = useTranslation(["alerts", "shell"]);
  const [edit, title] = [t("editOne", { name }), t("deleteOne", { name })];
  const ask = () => confirm({ title, text: warning, verb: t("shell:delete"), onConfirm: onDelete });
  return (
    <>
      <ActionIcon variant="default" size={30} aria-label={edit} title={edit} onClick={onEdit}>
        <Pencil size="1rem" />
      </ActionIcon>
      <ActionIcon variant="default" size={30} aria-label={title} title={title} onClick={ask}>
        <Trash2 size="1rem" />
      </ActionIcon>
    </>
  );
}
