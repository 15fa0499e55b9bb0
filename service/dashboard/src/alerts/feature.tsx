// Alerts, their rules and their receivers.
import "./words.ts";
import { t } from "i18next";
import { Bell, BellPlus } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/alerts",
      needs: "viewer",
      Page: lazy(() => import("./Alerts.tsx")),
      link: { section: "watch", order: 40, icon: Bell, label: () => t("alerts:title") },
    },
    {
      path: "/alert-rules",
      needs: "admin",
      Page: lazy(() => import("./AlertRules.tsx")),
      link: { section: "setup", order: 80, icon: BellPlus, label: () => t("alerts:rulesTitle") },
    },
  ],
};
