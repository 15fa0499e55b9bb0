// What the site says of its locations: names, groups and sizes.
import { api } from "./api.ts";

// Route 7 comes before route 12.
export const { compare } = new Intl.Collator(undefined, { numeric: true });

export function useDirectory() {
  return api.useQuery("get", "/v1/directory", {}, { refetchInterval: 30_000 }).data;
}

/** Each once, in order, as the choices of a list. */
export function distinct(texts: (string | null | undefined)[]): string[] {
  return [...new Set(texts.flatMap((each) => each || []))].sort(compare);
}

// Chinese keyboards type full-width digits and letters.
function plain(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** Gives a test of whether some texts hold every word of a search. */
export function finder(search: string): (...texts: (string | null)[]) => boolean {
  const words = plain(search).match(/\S+/g);
  return (...texts) => !words || words.every((word) => plain(texts.join(" ")).includes(word));
}
