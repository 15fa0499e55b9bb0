// A link that saves a history as a spreadsheet.
import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { History } from "../schema.ts";
import { address } from "../shell/api.ts";

export function CsvButton({ of, history }: { of: "locations" | "routes"; history: History }) {
  const { t } = useTranslation("history");
  const { id, name, start, end, step, zone, timezone } = history;
  const own = of === "routes" ? { timezone: timezone ?? "" } : { zone: zone ?? "" };
  const query = { start, end, step, format: "csv", ...own };
  return (
    <Button
      component="a"
      href={address(`/v1/${of}/${encodeURIComponent(id)}/history`, query)}
      download
      aria-label={t("csvOf", { name })}
      variant="default"
      size="xs"
      leftSection={<Download size="0.9rem" />}
    >
      CSV
    </Button>
  );
}
