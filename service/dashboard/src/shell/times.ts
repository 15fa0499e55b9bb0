// Times as words.
import { useLanguage } from "./language.ts";

const A_MONDAY = Date.UTC(2024, 0, 1);
export const DAY_MS = 86_400_000;

/** A time on a location's own clock, as if that clock were UTC. */
export function onClock(time: string): number {
  return Date.parse(`${time.slice(0, 19)}Z`);
}

export function useTimes() {
  const { locale } = useLanguage();
  const writer = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { timeZone: "UTC", hourCycle: "h23", ...options }).format;
  const time = { hour: "2-digit", minute: "2-digit" } as const;
  const date = { month: "short", day: "numeric" } as const;
  return {
    time: (at: number) => writer(time)(at),
    date: (at: number) => writer(date)(at),
    day: (at: number) => writer({ ...date, weekday: "short", year: "numeric" })(at),
    moment: (at: number) => writer({ ...date, ...time })(at),
    weekday: (day: number) => writer({ weekday: "short" })(A_MONDAY + day * DAY_MS),
    /** On the browser's clock. */
    here: (at: string) =>
      writer({ ...date, ...time, second: "2-digit", timeZone: undefined })(new Date(at)),
  };
}
