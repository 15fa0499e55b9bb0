// The language of the page, and each folder's words in it.
import i18next from "i18next";
import { initReactI18next, useTranslation } from "react-i18next";
import type { Language } from "../schema.ts";

const KEPT_AS = "crowdgauge.language";
const LOCALES = { en: "en-GB", zh: "zh-CN" };

/** The same keys as the English words. Chinese has no singular, so no `_one`. */
export type Chinese<English> = {
  [Key in keyof English as Key extends `${string}_one` ? never : Key]: English[Key] extends string
    ? string
    : Chinese<English[Key]>;
};

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "shell";
  }
}

// `?lang=zh` is for a wall screen that has no keyboard.
const wanted =
  new URLSearchParams(location.search).get("lang") ??
  localStorage.getItem(KEPT_AS) ??
  navigator.language;

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
});
i18next.use(initReactI18next).init({
  lng: wanted.startsWith("zh") ? "zh" : "en",
  defaultNS: "shell",
  resources: {},
  // React escapes text itself.
  interpolation: { escapeValue: false },
});

export function addWords<English>(folder: string, en: English, zh: NoInfer<Chinese<English>>) {
  i18next.addResourceBundle("en", folder, en);
  i18next.addResourceBundle("zh", folder, zh);
}

export function chooseLanguage(language: Language) {
  localStorage.setItem(KEPT_AS, language);
  i18next.changeLanguage(language);
}

/** The language, and its locale for `Intl`. */
export function useLanguage(): { language: Language; locale: string } {
  const language = useTranslation().i18n.language as Language;
  return { language, locale: LOCALES[language] };
}
