// What is said once frames have been deleted.
import { notifications } from "@mantine/notifications";
import { t } from "i18next";
import type { DeletedFrames } from "../schema.ts";
import { tellDone } from "../shell/Trouble.tsx";

export function tellDeleted({ frames, erased }: DeletedFrames) {
  if (erased) return tellDone(t("teach:frames.deleted", { count: frames }));
  notifications.show({ color: "orange", message: t("teach:frames.notErased"), autoClose: false });
}
