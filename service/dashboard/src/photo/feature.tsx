// Counting a photo.
import "./words.ts";
import { t } from "i18next";
import { ImageUp } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/photo",
      needs: "viewer",
      Page: lazy(() => import("./PhotoCount.tsx")),
      link: { section: "watch", order: 90, icon: ImageUp, label: () => t("photo:title") },
    },
  ],
};
