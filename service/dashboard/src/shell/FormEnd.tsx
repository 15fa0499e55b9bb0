// The foot of a dialog's form: what went wrong, and its two buttons.
import { Button, Group } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Trouble } from "./Trouble.tsx";

type Props = { sending: { error: unknown; isPending: boolean }; verb?: string; onCancel(): void };

export function FormEnd({ sending, verb, onCancel }: Props) {
  const { t } = useTranslation();
  return (
    <>
      <Trouble error={sending.error} />
      <Group justify="end" gap="xs">
        <Button variant="default" onClick={onCancel}>
          {t("cancel")}
        </Button>
        <Button type="submit" loading={sending.isPending}>
          {verb ?? t("save")}
        </Button>
      </Group>
    </>
  );
}
