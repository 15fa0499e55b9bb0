// Making and revoking tokens.
import "./words.ts";
import { t } from "i18next";
import { KeyRound } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

export const feature: Feature = {
  pages: [
    {
      path: "/tokens",
      needs: "admin",
      Page: lazy(() => import("./Tokens.tsx")),
      link: { section: "setup", order: 90, icon: KeyRound, label: () => t("tokens:title") },
    },
  ],
};
