// The warning of a page that has lost the server.
import { Alert } from "@mantine/core";
import { Unplug } from "lucide-react";
import { useTranslation } from "react-i18next";

export function Lost() {
  const { t } = useTranslation();
  return <Alert color="red" variant="filled" icon={<Unplug />} title={t("lost")} />;
}
