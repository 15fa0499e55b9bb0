// A rule's limit, as people write and read it.
import { t } from "i18next";
import type { Rule, Subject } from "../schema.ts";

/** The API takes a share of capacity, and people think in percent. */
export function scaleOf(when: Subject): number {
  return when === "occupancy" ? 100 : 1;
}

export function shown(figure: number, when: Subject): number {
  return Number((figure * scaleOf(when)).toPrecision(12));
}

export function conditionOf({ when, over, state, zone }: Rule): string {
  const limit = { over: shown(over ?? 0, when), state: state ? t(`state.${state}`) : "" };
  return t(`alerts:condition.${when}`, limit) + (zone ? ` (${zone})` : "");
}
