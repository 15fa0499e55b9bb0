// Spot checks, and teaching a camera.
import "./words.ts";
import { t } from "i18next";
import { GraduationCap } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../shell/feature.ts";

const CAMERA = "/teach/:location_id/:camera_id";

export const feature: Feature = {
  pages: [
    {
      path: "/teach",
      needs: "admin",
      Page: lazy(() => import("./Cameras.tsx")),
      link: { section: "improve", order: 10, icon: GraduationCap, label: () => t("teach:title") },
    },
    { path: CAMERA, needs: "admin", Page: lazy(() => import("./CameraPage.tsx")) },
    { path: `${CAMERA}/check`, needs: "admin", Page: lazy(() => import("./CheckPage.tsx")) },
    {
      path: `${CAMERA}/frames/:frame_id`,
      needs: "admin",
      Page: lazy(() => import("./LabelPage.tsx")),
    },
  ],
  panels: [
    {
      place: "actions",
      order: 61,
      needs: "admin",
      Panel: lazy(() => import("./AccuracyLink.tsx")),
    },
  ],
};
