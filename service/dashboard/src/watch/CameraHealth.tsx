// Each camera's health, in plain words.
import { Group, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Reading } from "../schema.ts";
import { Panel } from "../shell/Page.tsx";
import { Sentence } from "../shell/Sentence.tsx";
import { StatusBadge } from "./StatusBadge.tsx";

export function CameraHealth({ reading, lost }: { reading: Reading; lost: boolean }) {
  const { t } = useTranslation(["watch", "shell"]);
  return (
    <Panel title={t("cameras")}>
      {reading.cameras.map(({ id, status, reason, count, fps }) => (
        <div key={id}>
          <Group justify="space-between" wrap="nowrap">
            <Text fw={600} truncate>
              {id}
            </Text>
            <StatusBadge status={lost ? "no_data" : status} />
          </Group>
          {!lost && status === "live" && (
            <Text size="sm" c="dimmed">
              {t(fps ? "workingAt" : "working", { fps: Number(fps.toPrecision(2)) })}
              {count !== null && ` · ${t("shell:inView", { count })}`}
            </Text>
          )}
          {!lost && reason && (
            <Text size="sm">
              <Sentence text={reason} />
            </Text>
          )}
        </div>
      ))}
    </Panel>
  );
}
