// The way from a location's page to its cameras' accuracy.
import { Button } from "@mantine/core";
import { GraduationCap } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Reading } from "../schema.ts";
import { routeOf } from "./camera.ts";

export default function AccuracyLink({ reading: { id, cameras } }: { reading: Reading }) {
  const { t } = useTranslation("teach");
  const only = cameras.length === 1 && cameras[0];
  const to = only ? routeOf(`${id}/${only.id}`) : `/teach?${new URLSearchParams({ q: `${id}/` })}`;
  return (
    <Button component={Link} to={to} variant="default" leftSection={<GraduationCap size={16} />}>
      {t("title")}
    </Button>
  );
}
