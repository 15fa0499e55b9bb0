// Places on a camera's picture, in fractions of it.
export type Point = [number, number];

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function fraction(value: number): number {
  return Math.round(Math.min(Math.max(value, 0), 1) * 1e4) / 1e4;
}

export function inPicture([x, y]: Point): Point {
  return [fraction(x), fraction(y)];
}

/** The style that puts a mark there. */
export function at([x, y]: Point) {
  return { left: `${x * 100}%`, top: `${y * 100}%` };
}
