// Every folder's feature.tsx. Import this only from the shell, or from a page that is loaded lazily.
import "./shell/words.ts";
import type { Feature } from "./shell/feature.ts";

const features = Object.values(
  import.meta.glob<Feature>("./*/feature.tsx", { eager: true, import: "feature" }),
);

export const pages = features.flatMap((each) => each.pages);
export const panels = features
  .flatMap((each) => each.panels ?? [])
  .sort((a, b) => a.order - b.order);
