// The locations and routes over time.
import "./words.ts";
import { t } from "i18next";
import { ChartLine, Route } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/history",
      needs: "viewer",
      Page: lazy(() => import("./HistoryPage.tsx")),
      link: { section: "watch", order: 20, icon: ChartLine, label: () => t("history:title") },
    },
    {
      path: "/routes",
      needs: "viewer",
      Page: lazy(() => import("./RoutePage.tsx")),
      link: { section: "watch", order: 30, icon: Route, label: () => t("history:routes") },
    },
  ],
};
