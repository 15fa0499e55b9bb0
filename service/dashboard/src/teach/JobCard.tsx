// One job: its progress, or what it came to.
import {
  ActionIcon,
  Alert,
  Badge,
  Button,
  Group,
  Paper,
  Progress,
  Stack,
  Text,
} from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Job, TaughtCamera } from "../schema.ts";
import { api } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { Comparison } from "./Comparison.tsx";
import { CHANGE, JOBS, titleOf } from "./camera.ts";
import { useFormats } from "./formats.ts";
import { Switching } from "./Switching.tsx";

const COLOURS = { queued: "gray", running: "blue", done: "gray", failed: "red", cancelled: "gray" };

export const isActive = (job: Job) => job.status === "queued" || job.status === "running";

export function JobCard({ job, cameras }: { job: Job; cameras: TaughtCamera[] }) {
  const { t } = useTranslation(["teach", "shell"]);
  const { time } = useFormats();
  const params = { path: { job_id: job.id } };
  const cancel = api.useMutation("post", `${JOBS}/{job_id}/cancel`, CHANGE);
  const remove = api.useMutation("delete", `${JOBS}/{job_id}`, CHANGE);
  const inUse = cameras.some((each) => each.model === job.model);
  const ask = () =>
    confirm({
      title: t("job.delete"),
      text: t("job.deleteText"),
      verb: t("shell:delete"),
      onConfirm: () => remove.mutate({ params }),
    });
  return (
    <Paper component="article" aria-label={job.model} withBorder p="sm">
      <Stack gap="sm">
        <Group gap="xs" wrap="nowrap" align="start">
          <div style={{ flex: 1, minWidth: 0 }}>
            <Text fw={600}>{job.model}</Text>
            <Text size="xs" c="dimmed">
              {[time(job.created_at), ...(cameras.length > 1 ? cameras.map(titleOf) : [])].join(
                " / ",
              )}
            </Text>
          </div>
          <Badge
            variant="light"
            size="lg"
            flex="none"
            color={inUse ? "green" : COLOURS[job.status]}
          >
            {t(`job.status.${inUse ? "inUse" : job.status}`)}
          </Badge>
          {!isActive(job) && !inUse && (
            <ActionIcon variant="subtle" color="gray" aria-label={t("job.delete")} onClick={ask}>
              <Trash2 size={16} />
            </ActionIcon>
          )}
        </Group>
        {isActive(job) && (
          <>
            <Progress value={job.progress * 100} size="lg" aria-label={t("job.progress")} />
            <Group justify="space-between" gap="xs">
              <Text size="sm">
                <Stage job={job} />
              </Text>
              <Button variant="default" size="xs" onClick={() => cancel.mutate({ params })}>
                {t("shell:cancel")}
              </Button>
            </Group>
          </>
        )}
        {job.reason && (
          <Alert color="red">
            <Sentence text={job.reason} />
          </Alert>
        )}
        {job.outcome && (
          <>
            <Comparison job={job} outcome={job.outcome} cameras={cameras} />
            <Switching {...{ job, cameras }} />
          </>
        )}
      </Stack>
    </Paper>
  );
}

function Stage({ job: { status, attempt, progress, started_at, heard_at } }: { job: Job }) {
  const { t } = useTranslation("teach");
  const { percent } = useFormats();
  if (status === "queued") return t(attempt ? "job.stage.lost" : "job.stage.queued");
  if (progress === 0) return t("job.stage.preparing");
  if (progress === 1) return t("job.stage.testing");
  const training = t("job.stage.training", { share: percent(progress) });
  const spentMs = Date.parse(heard_at ?? "") - Date.parse(started_at ?? "");
  const minutes = Math.ceil((spentMs * (1 / progress - 1)) / 60_000);
  // At first, the time to start up would be taken for the pace.
  return progress < 0.15 ? training : `${training} · ${t("job.stage.left", { minutes })}`;
}
