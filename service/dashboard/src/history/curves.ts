// History as curves. A gap stays a gap, and time with a camera out is a curve of its own.
import type { History, Summary } from "../schema.ts";
import { onClock } from "../shell/times.ts";

/** People, percent of capacity, or a bus's state from 0 to 3. */
export type Measure = "count" | "occupancy" | "state";
export type Curve = {
  name: string;
  points: [at: number, value: number | null][];
  colour: string;
  look?: "usual" | "partial" | "peak";
};

export function figureOf(summary: Summary | null, measure: Measure, capacity = 1): number | null {
  if (measure === "state") {
    const seconds = summary?.states_s;
    return seconds ? sum(seconds.map((each, state) => each * state)) / sum(seconds) : null;
  }
  const mean = summary?.mean ?? null;
  return mean !== null && measure === "occupancy" ? (100 * mean) / capacity : mean;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

export function pointsOf(
  history: History,
  figure: (point: History["points"][number]) => number | null,
): Curve["points"] {
  return history.points.flatMap((point, index, all): Curve["points"] => {
    const [at, before] = [onClock(point.time), all[index - 1]];
    // When the clocks go back, the line breaks, and does not run backwards.
    const turns = before && onClock(before.time) >= at;
    return turns
      ? [
          [at, null],
          [at, figure(point)],
        ]
      : [[at, figure(point)]];
  });
}

export function hasPoints({ points }: Curve): boolean {
  return points.some(([, value]) => value !== null);
}
