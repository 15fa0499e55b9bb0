// Shapes, in fractions of the picture.
import { inPicture, type Point } from "../../shell/points.ts";

function turn([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): number {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

export function edges(corners: Point[]): [Point, Point][] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length] as Point]);
}

export function middle(points: Point[]): Point {
  const mean = (axis: 0 | 1) => points.reduce((sum, each) => sum + each[axis], 0) / points.length;
  return inPicture([mean(0), mean(1)]);
}

/** As the server requires: it encloses something, and does not cross itself. */
export function isSound(corners: Point[]): boolean {
  const sides = edges(corners);
  const parts = ([a, b]: [Point, Point], [c, d]: [Point, Point]) =>
    turn(a, b, c) * turn(a, b, d) < -1e-12;
  const twiceArea = sides.reduce((sum, [a, b]) => sum + turn([0, 0], a, b), 0);
  const crosses = sides.some((a) => sides.some((b) => parts(a, b) && parts(b, a)));
  return corners.length >= 3 && corners.length <= 200 && Math.abs(twiceArea) > 1e-4 && !crosses;
}

export function holds(corners: Point[], [x, y]: Point): boolean {
  const passed = edges(corners).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  );
  return passed.length % 2 === 1;
}

/** As far as it can go without leaving the picture. */
export function shifted(corners: Point[], by: Point): Point[] {
  const most = (axis: 0 | 1) => {
    const values = corners.map((each) => each[axis]);
    return Math.min(Math.max(by[axis], -Math.min(...values)), 1 - Math.max(...values));
  };
  return corners.map(([x, y]) => inPicture([x + most(0), y + most(1)]));
}

export function turnedClockwise(corners: Point[]): Point[] {
  return corners.map(([x, y]) => inPicture([1 - y, x]));
}

export function box(left: number, top: number, right: number, bottom: number): Point[] {
  const corners: Point[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return corners.map(inPicture);
}
