// An error, shown in place or as a notice.
import { Alert } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { t } from "i18next";
import { CircleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Sentence } from "./Sentence.tsx";

/** `fetch` throws a TypeError when there is no answer, in words that differ by browser. */
function explain(error: unknown): string {
  if (error instanceof TypeError || error instanceof DOMException) return t("unreachable");
  return error instanceof Error ? error.message : String(error);
}

/** Shows nothing without an error. */
export function Trouble({ error }: { error: unknown }) {
  const { t } = useTranslation();
  if (!error) return null;
  return (
    <Alert color="red" icon={<CircleAlert />} title={t("failed")}>
      <Sentence text={explain(error)} />
    </Alert>
  );
}

export function tellTrouble(error: unknown) {
  notifications.show({
    color: "red",
    autoClose: 15_000,
    title: t("failed"),
    message: <Sentence text={explain(error)} />,
  });
}

export function tellDone(message: string) {
  notifications.show({ color: "teal", message });
}
