// A camera's kept frames, and how many are labelled.
import { Anchor, Button, Group, Image, SimpleGrid, Text } from "@mantine/core";
import { CircleCheck, CircleDashed, Download, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import type { DeletedFrames, KeptFrame, TaughtCameraDetail } from "../schema.ts";
import { api } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { STATES } from "../shell/Figure.tsx";
import { Panel } from "../shell/Page.tsx";
import { usePaged } from "../shell/paging.tsx";
import { addressOf, CAMERA, CHANGE, isLabelled, pathOf, pictureOf, routeOf } from "./camera.ts";
import { tellDeleted } from "./deleting.ts";
import { useFormats } from "./formats.ts";

export function Frames({ camera }: { camera: TaughtCameraDetail }) {
  const { t } = useTranslation(["teach", "shell"]);
  const { frames, kept, labelled, kind, removed } = camera;
  const { shown, pager } = usePaged(frames, 12);
  const next = frames.find((each) => !isLabelled(each));
  const byState = STATES.map(
    (state) => `${t(`shell:state.${state}`)} ${frames.filter((it) => it.state === state).length}`,
  );
  return (
    <Panel
      title={t(removed ? "frames.kept" : "frames.title")}
      about={!removed && t(`frames.about.${kind}`)}
      actions={
        next && (
          <Button component={Link} to={routeOf(camera.camera, `/frames/${next.id}`)}>
            {t(labelled ? "frames.goOn" : "frames.start")}
          </Button>
        )
      }
    >
      <Text size="sm" fw={500}>
        {kept ? t("frames.labelled", { labelled, kept }) : t("frames.none")}
        {kind === "bus" && labelled > 0 && ` · ${byState.join(" · ")}`}
      </Text>
      {kept > 0 && (
        <>
          <SimpleGrid cols={{ base: 2, xs: 3, sm: 4, lg: 6 }} spacing="sm">
            {shown.map((frame) => (
              <Thumbnail key={frame.id} frame={frame} />
            ))}
          </SimpleGrid>
          {pager}
          <TakeAway camera={camera} />
        </>
      )}
    </Panel>
  );
}

function Thumbnail({ frame }: { frame: KeptFrame }) {
  const { t } = useTranslation(["teach", "shell"]);
  const { time } = useFormats();
  const { people, state } = frame;
  const Icon = isLabelled(frame) ? CircleCheck : CircleDashed;
  return (
    <Anchor component={Link} to={routeOf(frame.camera, `/frames/${frame.id}`)} c="inherit">
      <Image
        src={pictureOf(frame)}
        alt=""
        radius="sm"
        loading="lazy"
        style={{ aspectRatio: 1.5 }}
      />
      <Group gap={4} mt={4} wrap="nowrap" c={isLabelled(frame) ? "green" : "dimmed"}>
        <Icon size={14} />
        <Text size="sm" fw={500}>
          {state && t(`shell:state.${state}`)}
          {people !== null && t("label.heads", { count: people })}
          {!isLabelled(frame) && t("frames.unlabelled")}
        </Text>
      </Group>
      <Text size="xs" c="dimmed">
        {time(frame.kept_at)}
      </Text>
    </Anchor>
  );
}

function TakeAway({ camera }: { camera: TaughtCameraDetail }) {
  const { t } = useTranslation(["teach", "shell"]);
  const navigate = useNavigate();
  const remove = api.useMutation("delete", `${CAMERA}/kept`, {
    ...CHANGE,
    async onSuccess(deleted: DeletedFrames) {
      tellDeleted(deleted);
      if (camera.removed) await navigate("/teach", { flushSync: true });
    },
  });
  const ask = () =>
    confirm({
      title: t("frames.deleteAll"),
      text: t("frames.deleteAllText"),
      verb: t("shell:delete"),
      onConfirm: () => remove.mutate({ params: { path: pathOf(camera.camera) } }),
    });
  return (
    <Group gap="xs">
      <Button
        component="a"
        href={addressOf(camera.camera, "/kept.zip")}
        download
        variant="default"
        size="xs"
        leftSection={<Download size={14} />}
      >
        {t("frames.export")}
      </Button>
      <Button
        variant="light"
        color="red"
        size="xs"
        leftSection={<Trash2 size={14} />}
        loading={remove.isPending}
        onClick={ask}
      >
        {t("frames.deleteAll")}
      </Button>
    </Group>
  );
}
