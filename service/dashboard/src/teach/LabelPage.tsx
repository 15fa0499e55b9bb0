// Labelling one kept frame, starting from the model's guess.
import { Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { ChevronLeft, ChevronRight, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import type { KeptFrame, Marks } from "../schema.ts";
import { api } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { STATES } from "../shell/Figure.tsx";
import { Page } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { SETTLED, Unsaved } from "../shell/Unsaved.tsx";
import { Back } from "./Back.tsx";
import {
  CAMERA,
  isLabelled,
  pathOf,
  pictureOf,
  reload,
  routeOf,
  titleOf,
  useCamera,
} from "./camera.ts";
import { tellDeleted } from "./deleting.ts";
import { useFormats } from "./formats.ts";
import { HeadMarker, useHeads } from "./HeadMarker.tsx";
import { Picture } from "./Picture.tsx";
import { StateChoice } from "./StateChoice.tsx";

const FRAME = `${CAMERA}/kept/{frame_id}`;

export default function LabelPage() {
  const { t } = useTranslation("teach");
  const { time } = useFormats();
  const { name, camera, error } = useCamera();
  const { frame_id = "" } = useParams();
  const params = { path: { ...pathOf(name), frame_id } };
  const once = { gcTime: 0, staleTime: Number.POSITIVE_INFINITY };
  const marks = api.useQuery("get", `${FRAME}/label`, { params }, once);
  const frames = camera?.frames ?? [];
  const index = frames.findIndex((each) => each.id === frame_id);
  const frame = frames[index];
  return (
    <Stack gap="xs">
      <Back to={routeOf(name)}>{camera ? titleOf(camera) : name}</Back>
      <Page
        title={
          frame ? t("label.title", { number: index + 1, of: frames.length }) : t("label.frame")
        }
        about={frame && `${time(frame.kept_at)} · ${t(`label.about.${frame.kind}`)}`}
      >
        <Trouble error={error ?? marks.error} />
        {frame && marks.data && (
          <Labelling key={frame_id} {...{ frame, frames }} {...(marks.data as Marks)} />
        )}
      </Page>
    </Stack>
  );
}

function Labelling({
  frame,
  frames,
  guess,
  label,
}: Marks & { frame: KeptFrame; frames: KeptFrame[] }) {
  const { t } = useTranslation(["teach", "shell"]);
  const navigate = useNavigate();
  const start = label ?? guess;
  const marks = useHeads(start?.heads ?? []);
  const [state, setState] = useState(start?.state ?? null);
  const onBus = frame.kind === "bus";
  const index = frames.indexOf(frame);
  const next = [...frames.slice(index + 1), ...frames.slice(0, index)].find((f) => !isLabelled(f));
  const open = (other?: KeptFrame, options?: typeof SETTLED) =>
    navigate(routeOf(frame.camera, other && `/frames/${other.id}`), options);
  async function goOn() {
    await open(next, SETTLED);
    await reload();
  }
  const params = { path: { ...pathOf(frame.camera), frame_id: frame.id } };
  const put = api.useMutation("put", `${FRAME}/label`, { onSuccess: goOn });
  const remove = api.useMutation("delete", FRAME, {
    onSuccess(deleted) {
      tellDeleted(deleted);
      return goOn();
    },
  });
  const ready = (!onBus || state !== null) && !put.isPending;
  function save() {
    if (ready) put.mutate({ params, body: onBus ? { state } : { heads: marks.heads } });
  }
  const stateKeys = STATES.map((each, i): [string, () => void] => [
    `${i + 1}`,
    () => setState(each),
  ]);
  useHotkeys([["mod+Enter", save], ...(onBus ? stateKeys : [])], []);
  const picture = { src: pictureOf(frame), size: frame.size_wh };
  const changed = marks.changed || state !== (start?.state ?? null);
  const [previous, following] = [frames[index - 1], frames[index + 1]];
  return (
    <div className="teach-desk">
      {onBus ? <Picture {...picture} /> : <HeadMarker {...picture} marks={marks} />}
      <Paper withBorder p="md">
        <Stack gap="sm">
          {onBus ? (
            <StateChoice value={state} onChange={setState} />
          ) : (
            <Text role="status" fz={28} fw={700} lh={1.2}>
              {t("label.heads", { count: marks.heads.length })}
            </Text>
          )}
          <Text size="sm" c="dimmed">
            {t(changed ? "label.unsaved" : label ? "label.saved" : "label.guess")}
          </Text>
          <Trouble error={put.error ?? remove.error} />
          <Button onClick={save} disabled={!ready} loading={put.isPending}>
            {t(next ? "label.saveNext" : "label.saveLast")}
          </Button>
          <Group grow gap="xs">
            <Button
              variant="default"
              size="xs"
              leftSection={<ChevronLeft size={14} />}
              disabled={!previous}
              onClick={() => open(previous)}
            >
              {t("label.previous")}
            </Button>
            <Button
              variant="default"
              size="xs"
              rightSection={<ChevronRight size={14} />}
              disabled={!following}
              onClick={() => open(following)}
            >
              {t("label.next")}
            </Button>
          </Group>
          <Button
            variant="subtle"
            color="red"
            size="xs"
            leftSection={<Trash2 size={14} />}
            loading={remove.isPending}
            onClick={() =>
              confirm({
                title: t("label.delete"),
                text: t("label.deleteText"),
                verb: t("shell:delete"),
                onConfirm: () => remove.mutate({ params }),
              })
            }
          >
            {t("label.delete")}
          </Button>
          <Text size="xs" c="dimmed" visibleFrom="sm">
            {t(`label.keys.${frame.kind}`)}
          </Text>
        </Stack>
      </Paper>
      {changed && <Unsaved />}
    </div>
  );
}
