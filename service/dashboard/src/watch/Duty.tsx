// A bus's route, and whether it is in service.
import { Button, Group, Switch, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { DutyChange, Reading } from "../schema.ts";
import { api, queries } from "../shell/api.ts";
import { Panel } from "../shell/Page.tsx";
import { Trouble, tellDone } from "../shell/Trouble.tsx";

export default function Duty({ reading: { id, kind, route, in_service } }: { reading: Reading }) {
  const { t } = useTranslation(["watch", "shell"]);
  const change = api.useMutation("patch", "/v1/locations/{location_id}/duty", {
    onSuccess: (_, { body }) => {
      if ("route" in body) tellDone(t("duty.saved"));
      return queries.invalidateQueries({ queryKey: ["fresh"] });
    },
  });
  if (kind !== "bus") return null;
  const send = (body: DutyChange) => change.mutate({ params: { path: { location_id: id } }, body });
  return (
    <Panel title={t("duty.title")} about={t("duty.about")}>
      <Group align="end" gap="0.75rem 2rem">
        <form action={(form) => send({ route: String(form.get("route")).trim() || null })}>
          <Group align="end" gap="xs" wrap="nowrap">
            <TextInput
              key={route}
              name="route"
              label={t("duty.route")}
              placeholder={t("duty.routeHint")}
              defaultValue={route ?? ""}
              maxLength={200}
            />
            <Button type="submit" variant="default" flex="none">
              {t("shell:save")}
            </Button>
          </Group>
        </form>
        <Switch
          mb={8}
          label={t("duty.inService")}
          checked={in_service ?? true}
          onChange={({ target }) => send({ in_service: target.checked })}
        />
      </Group>
      <Trouble error={change.error} />
    </Panel>
  );
}
