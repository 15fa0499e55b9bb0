// The public board.
import "./words.ts";
import { t } from "i18next";
import { Presentation } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/board",
      needs: "nobody",
      bare: true,
      Page: lazy(() => import("./Board.tsx")),
      link: { section: "watch", order: 50, icon: Presentation, label: () => t("board:link") },
    },
  ],
};
