// A camera's shapes as one list, which is how they are drawn.
import type { Camera, Kind, View } from "../../schema.ts";
import type { Point } from "../../shell/points.ts";
import { box, holds } from "./geometry.ts";

export type Role = "area" | "ignore" | "zone" | "aisle";
/** Only a zone has a name of its own. */
export type Shape = { key: number; role: Role; name: string; corners: Point[] };
export type Drawing = { rotate: number; shapes: Shape[] };

export const AISLE = "aisle";
export const DEFAULT_AISLE = box(1 / 3, 0.5, 2 / 3, 1);
export const MOST: Record<Role, number> = { area: 1, aisle: 1, ignore: 50, zone: 49 };

export function drawingOf(
  { rotate = 0, area, ignore = [], zones = {} }: Camera,
  kind: Kind,
): Drawing {
  const shapes = [
    ...(area ? [{ role: "area", name: "", corners: area }] : []),
    ...ignore.map((corners) => ({ role: "ignore", name: "", corners })),
    ...Object.entries(zones).map(([name, corners]) => ({
      role: kind === "bus" && name === AISLE ? "aisle" : "zone",
      name,
      corners,
    })),
  ];
  return { rotate, shapes: shapes.map((shape, key) => ({ ...shape, key }) as Shape) };
}

export function viewOf({ rotate, shapes }: Drawing): View {
  const of = (...roles: Role[]) => shapes.filter((each) => roles.includes(each.role));
  const zones = of("zone", "aisle").filter((each) => each.name);
  return {
    rotate,
    area: of("area")[0]?.corners ?? null,
    ignore: of("ignore").map((each) => each.corners),
    zones: Object.fromEntries(zones.map((each) => [each.name, each.corners])),
  };
}

export function isCounted(shapes: Shape[], head: Point): boolean {
  return shapes.every(({ role, corners }) =>
    role === "area" ? holds(corners, head) : role !== "ignore" || !holds(corners, head),
  );
}

/** Each begins as a rectangle, a little away from the last. */
export function firstCorners(role: Role, shapes: Shape[]): Point[] {
  if (role === "area") return box(0.05, 0.05, 0.95, 0.95);
  if (role === "aisle") return DEFAULT_AISLE;
  const step = (shapes.filter((each) => each.role === role).length % 5) * 0.06;
  return role === "ignore"
    ? box(0.6 - step, 0.12 + step, 0.9 - step, 0.47 + step)
    : box(0.12 + step, 0.3 + step, 0.47 + step, 0.7 + step);
}
