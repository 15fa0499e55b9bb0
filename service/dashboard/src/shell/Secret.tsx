// A secret that is shown once, to be copied.
import { Button, Group, Textarea } from "@mantine/core";
import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";

export function Secret({ label, value }: { label: string; value: string }) {
  const { t } = useTranslation();
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    field.current?.select();
    // `navigator.clipboard` is missing on plain HTTP, which sites' own networks often use.
    setCopied(document.execCommand("copy"));
  }
  return (
    <Group align="end" gap="xs" wrap="nowrap">
      <Textarea
        ref={field}
        label={label}
        value={value}
        readOnly
        autosize
        flex={1}
        styles={{ input: { fontFamily: "monospace", wordBreak: "break-all" } }}
      />
      <Button
        variant="default"
        onClick={copy}
        leftSection={copied ? <Check size="1rem" /> : <Copy size="1rem" />}
      >
        {t(copied ? "copied" : "copy")}
      </Button>
    </Group>
  );
}
