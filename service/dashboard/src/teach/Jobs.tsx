// Starting a job, and the camera's jobs so far.
import { Alert, Button, Code, MultiSelect, Stack, Text } from "@mantine/core";
import { Info } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { TaughtCameraDetail } from "../schema.ts";
import { api } from "../shell/api.ts";
import { STATES } from "../shell/Figure.tsx";
import { Panel } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { CAMERAS, JOBS, reload, titleOf } from "./camera.ts";
import { isActive, JobCard } from "./JobCard.tsx";

const LEAST_FRAMES = 5;
const LEAST_OF_A_STATE = 4;

export function Jobs({ camera }: { camera: TaughtCameraDetail }) {
  const { t } = useTranslation("teach");
  const params = { query: { camera: camera.camera } };
  const jobs = api.useQuery("get", JOBS, { params }, { refetchInterval: 2000 }).data;
  const listed = api.useQuery("get", CAMERAS).data?.cameras ?? [];
  // This camera's own record is the fresher.
  const cameras = [camera, ...listed.filter((each) => each.camera !== camera.camera)];
  const alike = cameras
    .slice(1)
    .filter((each) => each.kind === camera.kind && each.labelled && !each.removed);
  const [others, setOthers] = useState<string[]>([]);
  const start = api.useMutation("post", JOBS, { onSettled: reload });
  const has = (state: string) => camera.frames.filter((each) => each.state === state).length;
  const enough =
    camera.kind === "bus"
      ? STATES.every((state) => has(state) >= LEAST_OF_A_STATE)
      : camera.labelled >= LEAST_FRAMES;
  // With other cameras' frames, the service judges whether there are enough.
  const ready = enough || others.length > 0;
  return (
    <Panel title={t("job.title")} about={t(`job.about.${camera.kind}`)}>
      {!camera.can_train && (
        <Alert color="blue" role="status" icon={<Info />} title={t("job.noTrainer")}>
          <Stack gap="xs">
            {t("job.install")}
            <Code block>pip install '.[train]'</Code>
            {t("job.elsewhere")}
          </Stack>
        </Alert>
      )}
      {jobs?.map((job) => (
        <JobCard
          key={job.id}
          job={job}
          cameras={cameras.filter((each) => job.cameras.includes(each.camera) && !each.removed)}
        />
      ))}
      {jobs && !jobs.some(isActive) && (
        <>
          {alike.length > 0 && (
            <MultiSelect
              label={t("job.others")}
              description={t("job.othersHint")}
              data={alike.map((each) => ({ value: each.camera, label: titleOf(each) }))}
              value={others}
              onChange={setOthers}
              searchable
              limit={50}
              maw={560}
            />
          )}
          {!ready && <Text size="sm">{t(`job.tooFew.${camera.kind}`)}</Text>}
          <Trouble error={start.error} />
          <Button
            mr="auto"
            variant={jobs.some((job) => job.outcome) ? "default" : "filled"}
            disabled={!ready || !camera.can_train}
            loading={start.isPending}
            onClick={() => start.mutate({ body: { cameras: [camera.camera, ...others] } })}
          >
            {t(jobs.length ? "job.again" : "job.start")}
          </Button>
        </>
      )}
    </Panel>
  );
}
