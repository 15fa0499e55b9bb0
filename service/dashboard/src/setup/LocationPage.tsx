// A location's settings and cameras: a new one, or one to change.
import "./setup.css";
import { Button, Group, Stack } from "@mantine/core";
import { Eye, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useParams } from "react-router";
import type { Camera, Location, LocationSettings } from "../schema.ts";
import { client } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { Page } from "../shell/Page.tsx";
import { Trouble, tellDone, tellTrouble } from "../shell/Trouble.tsx";
import { SETTLED } from "../shell/Unsaved.tsx";
import { CameraPanel, type Entry } from "./CameraPanel.tsx";
import { Combine, LocationFields } from "./LocationFields.tsx";
import { OpeningHours } from "./OpeningHours.tsx";
import { settingsRoute, watchRoute } from "./routes.ts";
import { forgetLists, ReadOnly, SaveBar, SETTINGS, useSaving, useSettings } from "./saving.tsx";

const MOST_CAMERAS = 64;
const BLANK: LocationSettings = {
  id: "",
  owner: "api",
  etag: null,
  location: {
    kind: "hall",
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    cameras: { main: { source: "" } },
  },
};

export default function LocationPage() {
  const { id } = useParams();
  return id ? <Stored id={id} /> : <Form base={BLANK} />;
}

function Stored({ id }: { id: string }) {
  const { data, error, dataUpdatedAt } = useSettings(id);
  if (data) return <Form key={`${id} ${dataUpdatedAt}`} base={data} />;
  return (
    <Page title={id}>
      <Trouble error={error} />
    </Page>
  );
}

/** What the other kind of location would refuse is left out, and comes back with the kind. */
function assembled(fields: Location, entries: Entry[]): Location {
  const pairs = entries.map(({ id, camera }): [string, Camera] => [id, camera]);
  if (fields.kind === "bus")
    return { ...fields, combine: null, cameras: Object.fromEntries(pairs) };
  return { ...fields, route: null, vehicle_id: null, cameras: Object.fromEntries(pairs) };
}

function Form({ base }: { base: LocationSettings }) {
  const { t } = useTranslation(["setup", "shell"]);
  const navigate = useNavigate();
  const [id, setId] = useState(base.id);
  const [fields, setFields] = useState(base.location);
  const [entries, setEntries] = useState<Entry[]>(() =>
    Object.entries(base.location.cameras).map(([id, camera], key) => ({
      key,
      id,
      camera,
      stored: !!base.id,
    })),
  );
  const location = assembled(fields, entries);
  const saving = useSaving(base, { id, location }, () => {
    if (!base.id) navigate(settingsRoute(id), { ...SETTLED, replace: true });
  });
  const readOnly = base.owner === "file";

  function set(changes: Partial<Location>) {
    setFields((before) => ({ ...before, ...changes }));
    if (changes.kind === "hall") {
      const plain = ({ thresholds: _, ...camera }: Camera) => camera;
      setEntries(entries.map((each) => ({ ...each, camera: plain(each.camera) })));
    }
  }

  function addCamera() {
    let number = entries.length + 1;
    while (Object.hasOwn(location.cameras, `camera-${number}`)) number++;
    const key = Math.max(...entries.map((each) => each.key)) + 1;
    setEntries([
      ...entries,
      { key, id: `camera-${number}`, camera: { source: "" }, stored: false },
    ]);
  }

  async function remove() {
    const params = { path: { location_id: id }, header: { "if-match": base.etag } };
    await client.DELETE(SETTINGS, { params });
    forgetLists();
    tellDone(t("removed"));
    navigate("/setup", SETTLED);
  }

  const title = base.id ? (base.location.name ?? base.id) : t("add");
  const watch = base.id && (
    <Button component={Link} to={watchRoute(id)} variant="default" leftSection={<Eye size={16} />}>
      {t("watch")}
    </Button>
  );
  return (
    <Page title={title} about={!base.id && t("formAbout")} actions={watch}>
      <ReadOnly settings={base} />
      <Stack
        component="form"
        className="settings"
        onSubmit={(event) => {
          event.preventDefault();
          saving.save();
        }}
      >
        <LocationFields {...{ id, fields, set, readOnly }} setId={base.id ? undefined : setId} />
        {entries.map((entry) => (
          <CameraPanel
            key={entry.key}
            {...{ entry, location, readOnly }}
            locationId={id}
            taken={entries.some((each) => each !== entry && each.id === entry.id)}
            onChange={(next) => setEntries(entries.map((each) => (each === entry ? next : each)))}
            onRemove={
              entries.length > 1 && !readOnly
                ? () => setEntries(entries.filter((each) => each !== entry))
                : undefined
            }
          />
        ))}
        {!readOnly && entries.length < MOST_CAMERAS && (
          <Group>
            <Button variant="default" leftSection={<Plus size={16} />} onClick={addCamera}>
              {t("camera.add")}
            </Button>
          </Group>
        )}
        {fields.kind === "hall" && entries.length > 1 && <Combine {...{ fields, set, readOnly }} />}
        <OpeningHours {...{ fields, set, readOnly }} />
        <SaveBar saving={saving}>
          {base.id && (
            <Button
              variant="subtle"
              color="red"
              px="xs"
              leftSection={<Trash2 size={16} />}
              onClick={() =>
                confirm({
                  title: t("remove.title", { name: title }),
                  text: t("remove.text"),
                  verb: t("shell:delete"),
                  onConfirm: () => remove().catch(tellTrouble),
                })
              }
            >
              {t("remove.button")}
            </Button>
          )}
        </SaveBar>
      </Stack>
    </Page>
  );
}
