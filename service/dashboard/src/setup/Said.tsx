// What the server says of a setting, in the page's language.
import { Alert } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Problem } from "../shell/api.ts";
import { useLanguage } from "../shell/language.ts";
import { Sentence } from "../shell/Sentence.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import PHRASES from "./phrases.json";

/** Phrase by phrase, so that the camera or the column that is named before one stays. */
export function Said({ text }: { text: string }) {
  const phrases = useLanguage().language === "zh" ? Object.entries(PHRASES) : [];
  const worded = phrases.reduce((rest, [en, zh]) => rest.replace(new RegExp(en, "g"), zh), text);
  return <Sentence text={worded} />;
}

export function Refusal({ error }: { error: unknown }) {
  const { t } = useTranslation();
  if (!(error instanceof Problem)) return <Trouble error={error} />;
  return (
    <Alert color="red" icon={<CircleAlert />} title={t("failed")}>
      <Said text={error.message} />
    </Alert>
  );
}
