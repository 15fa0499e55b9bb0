// Reading a location's settings, and saving them without overwriting another admin's.
import { Alert, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Lock, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Location, LocationSettings } from "../schema.ts";
import { client, Problem, queries } from "../shell/api.ts";
import { Trouble, tellDone } from "../shell/Trouble.tsx";
import { Unsaved } from "../shell/Unsaved.tsx";
import { differences, merged } from "./merge.ts";

export const SETTINGS = "/v1/site/locations/{location_id}";

async function read(id: string): Promise<LocationSettings> {
  const { data } = await client.GET(SETTINGS, { params: { path: { location_id: id } } });
  return data as LocationSettings;
}

/** Read once: a form must keep the version that it began from. */
export function useSettings(id: string) {
  return useQuery({
    queryKey: ["settings", id],
    queryFn: () => read(id),
    gcTime: 0,
    staleTime: "static",
  });
}

/** Whatever else was read may name the location. */
export function forgetLists() {
  queries.invalidateQueries({ queryKey: ["get"], refetchType: "none" });
}

type Draft = { id: string; location: Location };

export function useSaving(base: LocationSettings, draft: Draft, onSaved?: () => void) {
  const { t } = useTranslation("setup");
  const [theirs, setTheirs] = useState<LocationSettings>();
  const show = (settings: LocationSettings) =>
    queries.setQueryData(["settings", base.id], settings);
  const writing = useMutation({
    async mutationFn(over: LocationSettings) {
      const header = over.etag ? { "if-match": over.etag } : { "if-none-match": "*" };
      const body = merged(base.location, draft.location, over.location);
      try {
        const params = { path: { location_id: draft.id }, header };
        return (await client.PUT(SETTINGS, { params, body })).data as LocationSettings;
      } catch (error) {
        if (!(error instanceof Problem && error.status === 412 && over.etag)) throw error;
        setTheirs(await read(draft.id).catch(() => Promise.reject(error)));
      }
    },
    onSuccess(saved) {
      if (!saved) return;
      setTheirs(undefined);
      forgetLists();
      tellDone(t("saved"));
      if (base.etag) show(saved);
      onSaved?.();
    },
  });
  return {
    base,
    theirs,
    writing,
    changed: differences(base.location, draft.location).length > 0,
    save: () => writing.mutate(base),
    takeTheirs: () => theirs && show(theirs),
  };
}

type Saving = ReturnType<typeof useSaving>;

export function ReadOnly({ settings }: { settings: LocationSettings }) {
  const { t } = useTranslation("setup");
  if (settings.owner !== "file") return null;
  return (
    <Alert color="gray" icon={<Lock />} role="note">
      {t("readOnly")}
    </Alert>
  );
}

/** It stays in view, with what went wrong. Its button submits the form around it. */
export function SaveBar({ saving, children }: { saving: Saving; children?: ReactNode }) {
  const { t } = useTranslation(["setup", "shell"]);
  const { base, writing, changed } = saving;
  if (base.owner === "file") return null;
  return (
    <Paper withBorder shadow="md" p="sm" className="save-bar">
      <Stack gap="sm">
        <Trouble error={writing.error} />
        <Conflict saving={saving} />
        <Group gap="xs">
          <Button type="submit" loading={writing.isPending}>
            {t("shell:save")}
          </Button>
          <Text size="sm" c="dimmed" mr="auto" role="status">
            {changed && t("unsaved")}
          </Text>
          {children}
        </Group>
      </Stack>
      {changed && <Unsaved />}
    </Paper>
  );
}

function Conflict({ saving: { base, theirs, writing, takeTheirs } }: { saving: Saving }) {
  const { t } = useTranslation("setup");
  if (!theirs) return null;
  const named = (key?: string) => t(`field.${key as "name"}`);
  const paths = differences(base.location, theirs.location).map((path) =>
    // A camera's setting is named by its camera, and a part of a setting by the setting.
    path[0] === "cameras"
      ? [path[1], path[2] && named(path[2])].filter(Boolean).join(": ")
      : named(path[0]),
  );
  const changed = [...new Set(paths)];
  return (
    <Alert color="yellow" icon={<Users />} title={t("conflict.title")}>
      {t("conflict.theyChanged")} {changed.slice(0, 12).join(", ")}
      {changed.length > 12 && "…"}
      <Group gap="xs" mt="sm">
        <Button size="xs" onClick={() => writing.mutate(theirs)}>
          {t("conflict.merge")}
        </Button>
        <Button size="xs" variant="default" onClick={takeTheirs}>
          {t("conflict.discard")}
        </Button>
      </Group>
    </Alert>
  );
}
