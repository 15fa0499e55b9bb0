// Models that were adapted or trained elsewhere.
import "./words.ts";
import { t } from "i18next";
import { Boxes } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/models",
      needs: "admin",
      Page: lazy(() => import("./Models.tsx")),
      link: { section: "improve", order: 20, icon: Boxes, label: () => t("models:title") },
    },
  ],
};
