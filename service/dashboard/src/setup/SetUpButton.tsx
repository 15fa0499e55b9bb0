// The way from a location's page to its settings.
import { Button } from "@mantine/core";
import { Settings } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Reading } from "../schema.ts";
import { settingsRoute } from "./routes.ts";

export default function SetUpButton({ reading }: { reading: Reading }) {
  const { t } = useTranslation("setup");
  return (
    <Button
      component={Link}
      to={settingsRoute(reading.id)}
      variant="default"
      leftSection={<Settings size={16} />}
    >
      {t("settings")}
    </Button>
  );
}
