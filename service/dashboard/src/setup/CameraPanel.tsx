// One camera of a location's form.
import { Button, SimpleGrid, Stack } from "@mantine/core";
import { PenTool, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Camera, Location } from "../schema.ts";
import { Panel } from "../shell/Page.tsx";
import { AS_ID, Words } from "./fields.tsx";
import { MoreFields } from "./MoreFields.tsx";
import { shapesRoute } from "./routes.ts";
import { SourceFields } from "./SourceFields.tsx";
import { Trial } from "./Trial.tsx";

/** `key` stays the same while a new camera's id is typed. */
export type Entry = { key: number; id: string; camera: Camera; stored: boolean };
type Props = {
  entry: Entry;
  locationId: string;
  location: Location;
  readOnly: boolean;
  taken: boolean;
  onChange(entry: Entry): void;
  onRemove?: () => void;
};

// No id matches it, so the browser will not submit the form.
const NOTHING = "(?!)";

export function CameraPanel(props: Props) {
  const { entry, locationId, location, readOnly, taken, onChange, onRemove } = props;
  const { t } = useTranslation("setup");
  const { id, camera, stored } = entry;
  const set = (changes: Partial<Camera>) =>
    onChange({ ...entry, camera: { ...camera, ...changes } });
  const actions = (
    <>
      {stored && (
        <Button
          component={Link}
          to={shapesRoute(locationId, id)}
          variant="light"
          leftSection={<PenTool size={16} />}
        >
          {t(readOnly ? "shapes.see" : "shapes.draw")}
        </Button>
      )}
      {onRemove && (
        <Button variant="default" leftSection={<X size={16} />} onClick={onRemove}>
          {t("camera.remove")}
        </Button>
      )}
    </>
  );
  const { kind, pool } = location;
  const isAddress = camera.source === "" || camera.source.includes("://") || !readOnly;
  return (
    <Panel
      title={t("camera.title", { id })}
      about={!stored && t("camera.drawLater")}
      actions={actions}
    >
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" verticalSpacing="md">
        <Stack gap="sm">
          {!stored && (
            <Words
              label={t("field.camera")}
              error={taken && t("idTaken")}
              value={id}
              onChange={(typed) => onChange({ ...entry, id: typed ?? "" })}
              title={t("idForm")}
              {...AS_ID}
              pattern={taken ? NOTHING : AS_ID.pattern}
            />
          )}
          <SourceFields {...{ camera, set, readOnly }} />
          <MoreFields {...{ camera, set, readOnly, kind }} />
        </Stack>
        {camera.source !== "push" && isAddress && (
          <Trial wish={{ camera, kind, pool, location_id: locationId || "new", camera_id: id }} />
        )}
      </SimpleGrid>
    </Panel>
  );
}
