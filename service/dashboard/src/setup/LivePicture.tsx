// The admin's live picture of a location's cameras, with its heat map.
import { Alert, Button, Group, Image, NativeSelect, Switch, Text } from "@mantine/core";
import { Move, PenTool } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Reading } from "../schema.ts";
import { api } from "../shell/api.ts";
import { Panel } from "../shell/Page.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { Trouble, tellDone } from "../shell/Trouble.tsx";
import { useTimes } from "../shell/times.ts";
import { NoPicture, usePicture } from "./picture.tsx";
import { shapesRoute } from "./routes.ts";

type Path = { location_id: string; camera_id: string };

export default function LivePicture({ reading }: { reading: Reading }) {
  const { t } = useTranslation("setup");
  const [chosen, setChosen] = useState("");
  const [heatmap, setHeatmap] = useState(true);
  const cameras = reading.cameras.map((each) => each.id);
  const camera = cameras.includes(chosen) ? chosen : cameras[0];
  if (!camera) return null;
  const actions = (
    <>
      <Switch
        label={t("picture.heatmap")}
        checked={heatmap}
        onChange={(event) => setHeatmap(event.target.checked)}
      />
      {cameras.length > 1 && (
        <NativeSelect
          size="xs"
          aria-label={t("picture.camera")}
          data={cameras}
          value={camera}
          onChange={(event) => setChosen(event.target.value)}
        />
      )}
      <Button
        component={Link}
        to={shapesRoute(reading.id, camera)}
        size="xs"
        variant="default"
        leftSection={<PenTool size={14} />}
      >
        {t("shapes.title")}
      </Button>
    </>
  );
  return (
    <Panel title={t("picture.title")} about={t("picture.about")} actions={actions}>
      <Frame key={camera} location_id={reading.id} camera_id={camera} heatmap={heatmap} />
    </Panel>
  );
}

function Frame({ heatmap, ...path }: Path & { heatmap: boolean }) {
  const { t } = useTranslation(["setup", "shell"]);
  const { here } = useTimes();
  const { picture, cause, error } = usePicture({ ...path, heatmap });
  if (!picture) return <NoPicture {...{ cause, error }} />;
  const { figures, reason, moved } = picture;
  const facts = [
    here(picture.taken_at),
    !moved && figures?.count != null && t("picture.inFrame", { count: figures.count }),
    figures && t("picture.model", { name: figures.model }),
  ];
  return (
    <>
      {moved && <Moved path={path} />}
      <Image
        src={picture.image}
        alt={t("picture.alt", { camera: path.camera_id })}
        radius="md"
        fit="contain"
        className="frame"
      />
      <Text size="sm" c="dimmed">
        {facts.filter(Boolean).join(" · ")}
      </Text>
      {reason && (
        <Text size="sm">
          <Sentence text={reason} />
        </Text>
      )}
    </>
  );
}

function Moved({ path }: { path: Path }) {
  const { t } = useTranslation("setup");
  const accepting = api.useMutation(
    "delete",
    "/v1/locations/{location_id}/cameras/{camera_id}/aim",
    {
      onSuccess: () => tellDone(t("moved.accepted")),
    },
  );
  return (
    <Alert color="yellow" icon={<Move />} title={t("moved.title")}>
      {t("moved.text")}
      <Group gap="xs" mt="sm">
        <Button
          size="xs"
          loading={accepting.isPending}
          onClick={() => accepting.mutate({ params: { path } })}
        >
          {t("moved.accept")}
        </Button>
        <Trouble error={accepting.error} />
      </Group>
    </Alert>
  );
}
