// Keeping a camera's frames: one now, or many by a plan that its worker carries out.
import { Button, Group, NativeSelect, NumberInput, Text } from "@mantine/core";
import { Camera, Clock } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { TaughtCamera } from "../schema.ts";
import { api } from "../shell/api.ts";
import { Panel } from "../shell/Page.tsx";
import { CAMERA, CHANGE, pathOf } from "./camera.ts";
import { useFormats } from "./formats.ts";

const SPANS = { hour: 1, day: 24, week: 168 } as const;

export function Keep({ camera: { camera, keeping, kind } }: { camera: TaughtCamera }) {
  const { t } = useTranslation("teach");
  const { time } = useFormats();
  const params = { path: pathOf(camera) };
  const start = api.useMutation("put", `${CAMERA}/keeping`, CHANGE);
  const stop = api.useMutation("delete", `${CAMERA}/keeping`, CHANGE);
  const keep = api.useMutation("post", `${CAMERA}/kept`, CHANGE);
  const keepNow = (
    <Button
      variant="default"
      leftSection={<Camera size={16} />}
      loading={keep.isPending}
      onClick={() => keep.mutate({ params })}
    >
      {t("keep.now")}
    </Button>
  );
  function begin(form: FormData) {
    const [frames, hours] = ["frames", "hours"].map((name) => Number(form.get(name)));
    start.mutate({ params, body: { frames, hours } });
  }
  return (
    <Panel title={t("keep.title")} about={t("keep.about")}>
      {keeping ? (
        <Group gap="sm">
          <Group gap="xs" wrap="nowrap" flex="1 1 16rem">
            <Clock size={18} style={{ flex: "none" }} />
            <Text size="sm" role="status">
              {t("keep.left", { count: keeping.left })}
              {Date.parse(keeping.next_at) > Date.now()
                ? t("keep.next", { time: time(keeping.next_at) })
                : t("keep.waiting")}
            </Text>
          </Group>
          <Button variant="default" onClick={() => stop.mutate({ params })}>
            {t("keep.stop")}
          </Button>
          {keepNow}
        </Group>
      ) : (
        <form action={begin}>
          <Group gap="sm" align="end">
            <NumberInput
              name="frames"
              label={t("keep.frames")}
              defaultValue={kind === "bus" ? 200 : 24}
              min={1}
              max={500}
              allowDecimal={false}
              hideControls
              required
              withAsterisk={false}
              w={100}
            />
            <NativeSelect name="hours" label={t("keep.over")} defaultValue={SPANS.day} w={140}>
              {(["hour", "day", "week"] as const).map((span) => (
                <option key={span} value={SPANS[span]}>
                  {t(`keep.${span}`)}
                </option>
              ))}
            </NativeSelect>
            <Button type="submit" loading={start.isPending}>
              {t("keep.start")}
            </Button>
            {keepNow}
          </Group>
        </form>
      )}
    </Panel>
  );
}
