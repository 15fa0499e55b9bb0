// A sentence that the server wrote, in the page's language.
import { Code } from "@mantine/core";
import i18next from "i18next";
import { useLanguage } from "./language.ts";
import SENTENCES from "./sentences.json";

const READINGS = Object.entries(SENTENCES).map(([english, chinese]) => ({
  english: new RegExp(english, "gm"),
  chinese,
}));

/** Phrase by phrase, so that a camera that is named before one stays, as does what is not known. */
function inChinese(text: string): string {
  return READINGS.reduce((rest, { english, chinese }) => rest.replace(english, chinese), text);
}

function translated(text: string): string {
  if (i18next.language === "zh") return inChinese(text);
  return text.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** For a camera's `reason` or a problem's `detail`. */
export function Sentence({ text }: { text: string }) {
  useLanguage();
  return (
    translated(text)
      .split("`")
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place
      .map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part))
  );
}
