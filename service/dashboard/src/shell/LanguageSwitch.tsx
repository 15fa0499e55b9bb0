// A button that changes to the other language, and is labelled in it.
import { Button } from "@mantine/core";
import { Languages } from "lucide-react";
import { chooseLanguage, useLanguage } from "./language.ts";

export function LanguageSwitch() {
  const other = useLanguage().language === "en" ? "zh" : "en";
  return (
    <Button
      variant="default"
      size="xs"
      flex="none"
      px="xs"
      lang={other}
      leftSection={<Languages size={16} />}
      onClick={() => chooseLanguage(other)}
    >
      {other === "zh" ? "中文" : "English"}
    </Button>
  );
}
