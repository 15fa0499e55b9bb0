// A question before something that cannot be undone.
import { Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { t } from "i18next";

type Question = { title: string; text: string; verb: string; onConfirm(): void };

export function confirm({ title, text, verb, onConfirm }: Question) {
  modals.openConfirmModal({
    title,
    children: <Text size="sm">{text}</Text>,
    labels: { confirm: verb, cancel: t("cancel") },
    confirmProps: { color: "red.9" },
    onConfirm,
  });
}
