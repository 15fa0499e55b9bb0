// A question before a page with unsaved changes is left. Draw it only while there are some.
import { Button, Group, Modal } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useBeforeUnload, useBlocker } from "react-router";

/** The options of a move that follows a save or a deletion, so that nothing is asked. */
export const SETTLED = { state: "settled" };

export function Unsaved() {
  const { t } = useTranslation();
  const blocker = useBlocker(
    ({ nextLocation, historyAction }) =>
      historyAction === "POP" || nextLocation.state !== SETTLED.state,
  );
  useBeforeUnload((event) => event.preventDefault());
  const stay = () => blocker.reset?.();
  return (
    <Modal opened={blocker.state === "blocked"} onClose={stay} title={t("leave.title")}>
      <Group justify="end">
        <Button variant="default" onClick={stay} data-autofocus>
          {t("leave.stay")}
        </Button>
        <Button color="red.9" onClick={() => blocker.proceed?.()}>
          {t("leave.go")}
        </Button>
      </Group>
    </Modal>
  );
}
