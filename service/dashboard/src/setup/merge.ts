// Telling two versions of a location apart, and laying one admin's changes over another's.
type Fields = Record<string, unknown>;

const DRAWING = ["rotate", "area", "ignore", "zones"];

function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function keysOf(...all: Fields[]): string[] {
  return [...new Set(all.flatMap(Object.keys))];
}

function own(fields: Fields, key: string): unknown {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

/** The path of each setting that differs. */
export function differences(a: unknown, b: unknown): string[][] {
  if (hasFields(a) && hasFields(b)) {
    return keysOf(a, b).flatMap((key) =>
      differences(own(a, key), own(b, key)).map((path) => [key, ...path]),
    );
  }
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null) ? [] : [[]];
}

/** Theirs, but for each setting in which mine differs from where both began. */
export function merged<T>(base: T, mine: T, theirs: T): T {
  if (!differences(base, mine).length) return theirs;
  if (!(hasFields(base) && hasFields(mine) && hasFields(theirs))) return mine;
  // Shapes fit only the turn that they were drawn at, so those of two turns are never mixed.
  const isTurned = typeof mine.rotate === "number" && mine.rotate !== theirs.rotate;
  const isMine = isTurned && DRAWING.some((key) => differences(base[key], mine[key]).length);
  const pairs = keysOf(theirs, mine).map((key) => [
    key,
    isMine && DRAWING.includes(key)
      ? mine[key]
      : merged(own(base, key), own(mine, key), own(theirs, key)),
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}
