// Giving a job's cameras its model, or back the one that they had.
import { Button, Code, Group, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Job, TaughtCamera } from "../schema.ts";
import { api } from "../shell/api.ts";
import { tellDone } from "../shell/Trouble.tsx";
import { CHANGE, JOBS } from "./camera.ts";

const SWITCH = `${JOBS}/{job_id}/switch`;

export function Switching({ job, cameras }: { job: Job; cameras: TaughtCamera[] }) {
  const { t } = useTranslation("teach");
  const params = { path: { job_id: job.id } };
  const telling = (key: "switch.done" | "switch.undone") => ({
    ...CHANGE,
    onSuccess: () => tellDone(t(key)),
  });
  const forward = api.useMutation("put", SWITCH, telling("switch.done"));
  const back = api.useMutation("delete", SWITCH, telling("switch.undone"));
  const those = (fromFile: boolean, using: boolean) =>
    cameras
      .filter((each) => each.from_file === fromFile && (each.model === job.model) === using)
      .map((each) => each.camera);
  const [waiting, using] = [those(false, false).length, those(false, true).length];
  const better = job.outcome?.better;
  return (
    <>
      {waiting + using > 0 && (
        <Group gap="xs">
          {waiting > 0 && (
            <Button
              variant={better ? "filled" : "default"}
              loading={forward.isPending}
              onClick={() => forward.mutate({ params })}
            >
              {t(better ? "switch.forward" : "switch.anyway", { count: waiting })}
            </Button>
          )}
          {using > 0 && (
            <Button
              variant="default"
              loading={back.isPending}
              onClick={() => back.mutate({ params })}
            >
              {t("switch.back")}
            </Button>
          )}
        </Group>
      )}
      {[false, true].map(
        (inUse) =>
          those(true, inUse).length > 0 && (
            <Stack key={String(inUse)} gap={4}>
              <Text size="sm">
                {t(inUse ? "switch.fileBack" : "switch.file", {
                  cameras: those(true, inUse).join(", "),
                })}
              </Text>
              <Code block>model: {job.model}</Code>
            </Stack>
          ),
      )}
    </>
  );
}
