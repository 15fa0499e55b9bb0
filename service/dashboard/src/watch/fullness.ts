// How full a location is, on one scale for halls and buses.
import type { Reading } from "../schema.ts";

type Figures = Pick<Reading, "count" | "state" | "occupancy" | "open">;

// Each state, as the share of a hall's capacity that it is ranked beside.
const SHARES = { state0: 0.25, state1: 0.55, state2: 0.8, state3: 1 };

export function hasFigure({ count, state }: Figures): boolean {
  return count !== null || state !== null;
}

function rank(each: Figures): number[] {
  const share = each.state ? SHARES[each.state] : each.occupancy;
  return [+each.open, +hasFigure(each), share ?? -1, each.count ?? -1];
}

/** Then come halls with no capacity, by count; then those with no data; then the closed. */
export function fullestFirst<T extends Figures>(all: T[]): T[] {
  return all
    .map((each) => ({ each, rank: rank(each) }))
    .sort((a, b) => b.rank.map((part, at) => part - (a.rank[at] ?? 0)).find(Boolean) ?? 0)
    .map(({ each }) => each);
}

export function colourOf(occupancy: number): string {
  return occupancy >= 0.9 ? "red.8" : occupancy >= 0.7 ? "orange.6" : "teal.7";
}
