// Setting up locations and cameras, and the admin's live picture.
import "./words.ts";
import { t } from "i18next";
import { Cctv } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

const LocationPage = lazy(() => import("./LocationPage.tsx"));

export const feature: Feature = {
  pages: [
    {
      path: "/setup",
      needs: "admin",
      Page: lazy(() => import("./LocationList.tsx")),
      link: { section: "setup", order: 10, icon: Cctv, label: () => t("setup:link") },
    },
    { path: "/setup/new", needs: "admin", Page: LocationPage },
    { path: "/setup/import", needs: "admin", Page: lazy(() => import("./ImportPage.tsx")) },
    { path: "/setup/locations/:id", needs: "admin", Page: LocationPage },
    {
      path: "/setup/locations/:id/cameras/:camera",
      needs: "admin",
      Page: lazy(() => import("./shapes/ShapesPage.tsx")),
    },
  ],
  panels: [
    { place: "actions", order: 40, needs: "admin", Panel: lazy(() => import("./SetUpButton.tsx")) },
    { place: "body", order: 25, needs: "admin", Panel: lazy(() => import("./LivePicture.tsx")) },
  ],
};
