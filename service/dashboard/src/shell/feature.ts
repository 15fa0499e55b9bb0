// What each folder of src adds to the dashboard, from its feature.tsx.
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Reading } from "../schema.ts";
import type { Needs } from "./session.ts";

export const SECTIONS = ["watch", "setup", "improve"] as const;

export type Feature = {
  pages: {
    path: string;
    needs: Needs;
    Page: ComponentType;
    /** With no header or navigation. */
    bare?: boolean;
    link?: { section: (typeof SECTIONS)[number]; order: number; icon: LucideIcon; label(): string };
  }[];
  /** Parts of a location's page: a button beside its title, or a panel under its figures. */
  panels?: {
    place: "actions" | "body";
    order: number;
    needs: Needs;
    Panel: ComponentType<{ reading: Reading }>;
  }[];
};
