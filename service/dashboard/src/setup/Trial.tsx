// Having a worker try a camera: a frame, or the cause.
import { Alert, Button, Center, Group, Image, Stack, Text } from "@mantine/core";
import { CircleAlert, CircleCheck, PlugZap, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CameraTrial, Picture, PictureReply } from "../schema.ts";
import { api } from "../shell/api.ts";
import { Sentence } from "../shell/Sentence.tsx";
import { Trouble } from "../shell/Trouble.tsx";

const LEAST_SIDE_PX = 640;
const MOST_KEY_SPACING_S = 4;

function connection({ camera, pool }: CameraTrial): string {
  const { source, username, password, transport, verify_tls, timestamps } = camera;
  return JSON.stringify([pool, source, username, password, transport, verify_tls, timestamps]);
}

export function Trial({ wish }: { wish: CameraTrial }) {
  const { t } = useTranslation("setup");
  const trial = api.useMutation("post", "/v1/site/trial");
  // What an earlier address gave says nothing of this one.
  const tried = trial.variables?.body as CameraTrial | undefined;
  const current = !!tried && connection(tried) === connection(wish);
  const { picture, cause } = (current && (trial.data as PictureReply | undefined)) || {};
  return (
    <Stack gap="sm">
      {picture ? (
        <Image
          src={picture.image}
          alt={t("trial.alt")}
          radius="md"
          fit="contain"
          className="frame"
        />
      ) : (
        <Center className="no-picture" p="md">
          {cause ? (
            <Alert color="red" icon={<CircleAlert />} title={t("trial.failed")}>
              <Sentence text={cause} />
              {cause.includes("next try in") && <div>{t("trial.atOnce")}</div>}
            </Alert>
          ) : (
            <Text size="sm" c="dimmed" ta="center" role="status">
              {t(trial.isPending ? "trial.waiting" : "trial.about")}
            </Text>
          )}
        </Center>
      )}
      {picture && <Verdict picture={picture} />}
      {current && <Trouble error={trial.error} />}
      <Group>
        <Button
          variant="light"
          leftSection={<PlugZap size={16} />}
          disabled={!wish.camera.source}
          loading={current && trial.isPending}
          onClick={() => trial.mutate({ body: wish })}
        >
          {t("trial.button")}
        </Button>
      </Group>
    </Stack>
  );
}

function Verdict({ picture: { stream, figures, reason } }: { picture: Picture }) {
  const { t } = useTranslation(["setup", "shell"]);
  if (!stream) return null;
  const { codec, size_wh, fps, key_spacing_s, damaged_share } = stream;
  const facts = [
    codec.toUpperCase(),
    size_wh.join("×"),
    fps && t("trial.fps", { fps }),
    figures?.count != null && t("shell:inView", { count: figures.count }),
  ];
  const warnings = [
    reason,
    Math.max(...size_wh) < LEAST_SIDE_PX && t("trial.small"),
    (key_spacing_s ?? Number.POSITIVE_INFINITY) > MOST_KEY_SPACING_S && t("trial.keys"),
    damaged_share > 0 && t("trial.damaged"),
  ].flatMap((each) => each || []);
  return (
    <Alert
      color={warnings.length ? "yellow" : "teal"}
      icon={warnings.length ? <TriangleAlert /> : <CircleCheck />}
      title={t("trial.works")}
    >
      <div>{facts.filter(Boolean).join(" · ")}</div>
      {warnings.map((each) => (
        <div key={each}>
          <Sentence text={each} />
        </div>
      ))}
    </Alert>
  );
}
