// Drawing where heads count, on a camera's live picture.
import "./shapes.css";
import { Alert, Button, Grid, Group, Paper, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { Eraser, type LucideIcon, RotateCw, Settings, Undo2 } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import type { Camera, LocationSettings, Picture } from "../../schema.ts";
import { Figure } from "../../shell/Figure.tsx";
import { Page, Panel } from "../../shell/Page.tsx";
import { Sentence } from "../../shell/Sentence.tsx";
import { Trouble } from "../../shell/Trouble.tsx";
import { NoPicture, usePicture } from "../picture.tsx";
import { settingsRoute } from "../routes.ts";
import { ReadOnly, SaveBar, useSaving, useSettings } from "../saving.tsx";
import { Canvas } from "./Canvas.tsx";
import {
  AISLE,
  type Drawing,
  drawingOf,
  firstCorners,
  type Role,
  type Shape,
  viewOf,
} from "./drawing.ts";
import { isSound, turnedClockwise } from "./geometry.ts";
import { isMisnamed, ShapeList } from "./ShapeList.tsx";

const SETTLE_MS = 200;

export default function ShapesPage() {
  const { t } = useTranslation("setup");
  const { id = "", camera = "" } = useParams();
  const { data, error, dataUpdatedAt } = useSettings(id);
  const found = data && Object.hasOwn(data.location.cameras, camera);
  const back = (
    <Button
      component={Link}
      to={settingsRoute(id)}
      variant="default"
      leftSection={<Settings size={16} />}
    >
      {t("settings")}
    </Button>
  );
  const title = `${data?.location.name ?? id} / ${camera}`;
  return (
    <Page title={title} about={t("shapes.about")} actions={back}>
      <Trouble error={error} />
      {data && !found && <Alert color="red">{t("shapes.noCamera")}</Alert>}
      {found && <Editor key={`${id} ${camera} ${dataUpdatedAt}`} base={data} cameraId={camera} />}
    </Page>
  );
}

function Editor({ base, cameraId }: { base: LocationSettings; cameraId: string }) {
  const { t } = useTranslation("setup");
  const { kind, cameras } = base.location;
  const [camera, readOnly] = [cameras[cameraId] as Camera, base.owner === "file"];
  const [steps, setSteps] = useState(() => [drawingOf(camera, kind)]);
  const [chosenKey, setChosenKey] = useState<number>();
  const [corner, setCorner] = useState<number | null>(null);
  const drawing = steps.at(-1) as Drawing;
  const { shapes, rotate } = drawing;
  const chosen = readOnly ? undefined : shapes.find((each) => each.key === chosenKey);

  const { model, thresholds } = camera;
  const view = useMemo(
    () => ({ ...viewOf(drawing), model, thresholds }),
    [drawing, model, thresholds],
  );
  const [settled] = useDebouncedValue(view, SETTLE_MS);
  const seen = usePicture({ location_id: base.id, camera_id: cameraId, view: settled });
  // A picture from before a turn would put the shapes in the wrong place.
  const picture = seen.view?.rotate === rotate ? seen.picture : null;
  const location = {
    ...base.location,
    cameras: { ...cameras, [cameraId]: { ...camera, ...view } },
  };
  const saving = useSaving(base, { id: base.id, location });

  function draw(changes: Partial<Drawing>, goesOn = false) {
    setSteps((before) => [...(goesOn ? before.slice(0, -1) : before), { ...drawing, ...changes }]);
  }

  function alter(shape: Shape | undefined, changes: Partial<Shape>, goesOn = false) {
    draw(
      { shapes: shapes.map((each) => (each === shape ? { ...each, ...changes } : each)) },
      goesOn,
    );
  }

  function choose({ key }: Shape) {
    setChosenKey(key);
    setCorner(null);
  }

  function add(role: Role) {
    const named = (number: number) => t("shapes.zone", { number });
    let number = 1;
    while (shapes.some((each) => each.name === named(number))) number++;
    const name = { zone: named(number), aisle: AISLE, area: "", ignore: "" }[role];
    const key = Math.max(-1, ...shapes.map((each) => each.key)) + 1;
    draw({ shapes: [...shapes, { key, role, name, corners: firstCorners(role, shapes) }] });
    setChosenKey(key);
    setCorner(null);
  }

  function labelOf(shape: Shape): string {
    if (shape.role === "zone") return shape.name || "?";
    if (shape.role !== "ignore") return t(`role.${shape.role}`);
    const number = shapes.filter((each) => each.role === "ignore").indexOf(shape) + 1;
    return t("shapes.ignored", { number });
  }

  function turn() {
    const turned = shapes.map((each) => ({ ...each, corners: turnedClockwise(each.corners) }));
    draw({ rotate: (rotate + 450) % 360, shapes: turned });
  }

  const fewer = corner === null ? undefined : chosen?.corners.toSpliced(corner, 1);
  return (
    <Stack
      component="form"
      onSubmit={(event) => {
        event.preventDefault();
        const misnamed = shapes.find((each) => isMisnamed(each, shapes, kind));
        if (misnamed) choose(misnamed);
        else saving.save();
      }}
    >
      <ReadOnly settings={base} />
      <Grid>
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Paper withBorder p="sm">
            <Stack gap="xs">
              <Tally picture={picture} outdated={seen.outdated || view !== settled} />
              {picture ? (
                <Canvas
                  {...{ picture, shapes, chosen, corner, labelOf }}
                  defaultAisle={kind === "bus" && !view.zones?.[AISLE]}
                  onChoose={choose}
                  onCorner={setCorner}
                  onChange={(corners, goesOn) => alter(chosen, { corners }, goesOn)}
                />
              ) : (
                <NoPicture cause={seen.cause} error={seen.error} />
              )}
            </Stack>
          </Paper>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Panel title={t("shapes.title")}>
            <ShapeList
              {...{ shapes, chosen, kind, readOnly, labelOf }}
              figures={picture?.figures}
              onChoose={choose}
              onAdd={add}
              onRename={(shape, name) => alter(shape, { name })}
              onRemove={(shape) => draw({ shapes: shapes.filter((each) => each !== shape) })}
            />
          </Panel>
        </Grid.Col>
      </Grid>
      <SaveBar saving={saving}>
        <Tool
          icon={Undo2}
          label={t("shapes.undo")}
          disabled={steps.length < 2}
          onClick={() => {
            setSteps(steps.slice(0, -1));
            setCorner(null);
          }}
        />
        <Tool
          icon={Eraser}
          label={t("shapes.removeCorner")}
          disabled={!fewer || !isSound(fewer)}
          onClick={() => {
            alter(chosen, { corners: fewer });
            setCorner(null);
          }}
        />
        <Tool icon={RotateCw} label={t("shapes.turn")} onClick={turn} />
      </SaveBar>
    </Stack>
  );
}

type ToolProps = { icon: LucideIcon; label: string; disabled?: boolean; onClick(): void };

function Tool({ icon: Icon, label, ...rest }: ToolProps) {
  return (
    <Button variant="default" px={9} aria-label={label} title={label} {...rest}>
      <Icon size={16} />
      <Text span inherit visibleFrom="sm" ml={8}>
        {label}
      </Text>
    </Button>
  );
}

/** The worker's own figures for the shapes as they are drawn. */
function Tally({ picture, outdated }: { picture?: Picture | null; outdated: boolean }) {
  const { t } = useTranslation("setup");
  const { figures, reason } = picture ?? {};
  return (
    <Group justify="space-between" gap="0 1rem" mih={56} aria-busy={outdated} className="tally">
      {figures && <Figure count={figures.count} state={figures.state} />}
      {reason && (
        <Text size="sm">
          <Sentence text={reason} />
        </Text>
      )}
      {figures?.probabilities && <Text size="sm">{t("shapes.byModel")}</Text>}
      {figures && (
        <Group gap="0 1rem" fz="sm">
          {figures.aisle !== null && (
            <b>{t("shapes.taken", { percent: Math.round(figures.aisle * 100) })}</b>
          )}
          {figures.count !== null &&
            [true, false].map((counted) => (
              <span key={String(counted)}>
                <i className="head key" data-counted={counted} />
                {t(counted ? "shapes.counted" : "shapes.leftOut")}
              </span>
            ))}
        </Group>
      )}
    </Group>
  );
}
