// The locations as they are now.
import "./watch.css";
import "./words.ts";
import { t } from "i18next";
import { LayoutGrid } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/",
      needs: "viewer",
      Page: lazy(() => import("./Overview.tsx")),
      link: { section: "watch", order: 10, icon: LayoutGrid, label: () => t("watch:overview") },
    },
    { path: "/wall", needs: "viewer", bare: true, Page: lazy(() => import("./Wall.tsx")) },
    { path: "/locations/:id", needs: "viewer", Page: lazy(() => import("./LocationPage.tsx")) },
  ],
  panels: [{ place: "body", order: 90, needs: "admin", Panel: lazy(() => import("./Duty.tsx")) }],
};
