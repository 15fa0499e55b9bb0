// Random bytes, as text. `crypto.randomUUID` is missing on plain HTTP.
function bytes(size: number): number[] {
  return [...crypto.getRandomValues(new Uint8Array(size))];
}

export function randomId(prefix: string): string {
  return `${prefix}-${bytes(5)
    .map((each) => each.toString(16).padStart(2, "0"))
    .join("")}`;
}

export function randomBase64(size: number): string {
  return btoa(String.fromCharCode(...bytes(size)));
}
