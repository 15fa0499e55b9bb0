// Times and figures, in the page's language.
import { useLanguage } from "../shell/language.ts";

export function useFormats() {
  const { locale } = useLanguage();
  const moment = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" } as const;
  return {
    time: (text: string) => new Date(text).toLocaleString(locale, moment),
    tenths: (value: number) => value.toFixed(1),
    percent: (share: number) => share.toLocaleString(locale, { style: "percent" }),
  };
}
