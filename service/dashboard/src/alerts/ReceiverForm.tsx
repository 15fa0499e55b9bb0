// Making or changing a receiver.
import { Checkbox, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ListedReceiver } from "../schema.ts";
import { api, refresh } from "../shell/api.ts";
import { FormEnd } from "../shell/FormEnd.tsx";
import { useLanguage } from "../shell/language.ts";
import { randomBase64, randomId } from "../shell/random.ts";
import { Secret } from "../shell/Secret.tsx";

const EXAMPLES = {
  mail: "mailtos://user:password@smtp.example.org?from=alerts@example.org&to=desk@example.org",
  wecom: "wecombot://KEY",
  dingtalk: "dingtalk://SECRET@TOKEN",
  feishu: "feishu://TOKEN",
  slack: "slack://TOKEN_A/TOKEN_B/TOKEN_C",
  other: "json://example.org/alerts",
  webhook: "https://example.org/alerts",
};
const LANGUAGES = [
  { value: "en", label: "English" },
  { value: "zh", label: "中文" },
];

type Service = keyof typeof EXAMPLES;

export function ReceiverForm({
  receiver,
  onClose,
}: {
  receiver?: ListedReceiver;
  onClose(): void;
}) {
  const { t } = useTranslation("alerts");
  const { language } = useLanguage();
  const [id] = useState(() => receiver?.id ?? randomId("receiver"));
  const [secret] = useState(() => `whsec_${randomBase64(32)}`);
  const form = useForm({
    initialValues: {
      name: receiver ? (receiver.name ?? id) : "",
      // The API never gives an address back, so which service it was is not known.
      service: (receiver?.kind === "webhook" ? "webhook" : receiver ? "other" : "mail") as Service,
      url: "",
      language: receiver?.language ?? language,
      renew: false,
    },
  });
  const save = api.useMutation("put", "/v1/alerts/receivers/{id}", {
    gcTime: 0,
    onSuccess: () => refresh("/v1/alerts/receivers").then(onClose),
  });

  const { service, renew, url, ...rest } = form.values;
  const kind = service === "webhook" ? service : "apprise";
  const isKept = receiver?.kind === kind;
  const hasSecret = kind === "webhook" && (renew || !isKept);
  const body = {
    ...rest,
    kind,
    url: url.trim() || null,
    secret: hasSecret ? secret : null,
  } as const;
  const services = (Object.keys(EXAMPLES) as Service[]).map((value) => ({
    value,
    label: t(value === "webhook" ? "kinds.webhook" : `services.${value}`),
  }));
  return (
    <form onSubmit={form.onSubmit(() => save.mutate({ params: { path: { id } }, body }))}>
      <Stack>
        <TextInput
          label={t("name")}
          required
          maxLength={200}
          data-autofocus
          {...form.getInputProps("name")}
        />
        <NativeSelect label={t("service")} data={services} {...form.getInputProps("service")} />
        <TextInput
          label={t("url")}
          description={t("urlLike", { example: EXAMPLES[service] })}
          placeholder={isKept ? t("urlKept") : undefined}
          required={!isKept}
          autoComplete="off"
          spellCheck={false}
          {...form.getInputProps("url")}
        />
        {kind === "apprise" && (
          <NativeSelect
            label={t("language")}
            data={LANGUAGES}
            {...form.getInputProps("language")}
          />
        )}
        {kind === "webhook" && isKept && (
          <Checkbox label={t("newSecret")} {...form.getInputProps("renew", { type: "checkbox" })} />
        )}
        {hasSecret && (
          <div>
            <Secret label={t("secret")} value={secret} />
            <Text size="xs" c="dimmed" mt={4}>
              {t("secretHint")}
            </Text>
          </div>
        )}
        <FormEnd sending={save} onCancel={onClose} />
      </Stack>
    </form>
  );
}
