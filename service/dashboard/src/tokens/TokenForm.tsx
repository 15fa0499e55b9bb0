// Making a token, and showing it once.
import { Alert, Button, MultiSelect, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useTranslation } from "react-i18next";
import type { Grant } from "../schema.ts";
import { address, api, refresh } from "../shell/api.ts";
import { useDirectory } from "../shell/directory.ts";
import { FormEnd } from "../shell/FormEnd.tsx";
import { Secret } from "../shell/Secret.tsx";
import { Sentence } from "../shell/Sentence.tsx";

const ROLES = ["viewer", "camera", "relay"] as const;

export function TokenForm({ onClose }: { onClose(): void }) {
  const { t } = useTranslation(["tokens", "shell"]);
  const directory = useDirectory();
  const make = api.useMutation("post", "/v1/tokens", {
    gcTime: 0,
    onSuccess: () => refresh("/v1/tokens"),
  });
  const form = useForm<Required<Grant>>({
    initialValues: { name: "", role: "viewer", cameras: [] },
    validate: {
      cameras: (cameras, { role }) =>
        role === "viewer" || cameras.length ? null : t("needsCamera"),
    },
    onValuesChange: ({ role }, before) => role !== before.role && form.setFieldValue("cameras", []),
  });

  if (make.data) {
    const { token, role, cameras = [] } = make.data;
    const [location, camera] = cameras[0]?.split("/").map(encodeURIComponent) ?? [];
    return (
      <Stack>
        <Alert color="teal">{t("made")}</Alert>
        <Secret label={t("shell:token")} value={token} />
        {role === "viewer" && <Secret label={t("link")} value={address(`/#token=${token}`)} />}
        {role === "camera" && (
          <Secret
            label={t("pushTo")}
            value={address(`/v1/locations/${location}/cameras/${camera}/frames`)}
          />
        )}
        {role === "relay" && <Secret label={t("relayTo")} value={address("")} />}
        {role && role !== "viewer" && (
          <Text size="sm">
            <Sentence text={t(role === "camera" ? "pushHow" : "relayHow")} />
          </Text>
        )}
        <Button ml="auto" onClick={onClose}>
          {t("shell:close")}
        </Button>
      </Stack>
    );
  }
  const cameras = directory?.flatMap(({ id, name, pushed }) =>
    pushed.map((camera) => ({ value: `${id}/${camera}`, label: `${name} / ${camera}` })),
  );
  const { role } = form.values;
  return (
    <form onSubmit={form.onSubmit((body) => make.mutate({ body }))}>
      <Stack>
        <TextInput
          label={t("name")}
          placeholder={t("nameHint")}
          required
          maxLength={200}
          data-autofocus
          {...form.getInputProps("name")}
        />
        <Radio.Group label={t("role")} {...form.getInputProps("role")}>
          {ROLES.map((each) => (
            <Radio
              key={each}
              value={each}
              label={t(`shell:role.${each}`)}
              description={t(`may.${each}`)}
              mt="xs"
            />
          ))}
        </Radio.Group>
        {role !== "viewer" && (
          <MultiSelect
            label={t("cameras")}
            description={t("camerasHint")}
            searchable
            limit={50}
            maxValues={role === "camera" ? 1 : undefined}
            data={cameras}
            {...form.getInputProps("cameras")}
          />
        )}
        <FormEnd sending={make} verb={t("make")} onCancel={onClose} />
      </Stack>
    </form>
  );
}
