// The settings that most cameras leave alone.
import { Checkbox, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Camera, Kind } from "../schema.ts";
import { api } from "../shell/api.ts";
import { distinct } from "../shell/directory.ts";
import { Amount, HINT_BELOW } from "./fields.tsx";
import type { CameraEditing } from "./SourceFields.tsx";

const RATES = [0.1, 0.2, 0.5, 1, 2, 5, 10, 25];
const THRESHOLDS = ["aisle_part", "aisle_most", "aisle_full", "seats_full", "cabin_full"] as const;

export function MoreFields({ camera, set, readOnly, kind }: CameraEditing & { kind: Kind }) {
  const { t } = useTranslation("setup");
  const models = api.useQuery("get", "/v1/models").data ?? [];
  const uploaded = models.flatMap((each) => (each.owner === "api" ? each.name : []));
  const pushes = camera.source === "push";
  const rates = new Set([...RATES, ...(typeof camera.fps === "number" ? [camera.fps] : [])]);
  return (
    <details className="more">
      <summary>{t("camera.more")}</summary>
      <Stack gap="sm" mt="sm">
        <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
          <NativeSelect
            label={t("field.fps")}
            description={t(pushes ? "hint.pushFps" : "hint.fps")}
            inputWrapperOrder={HINT_BELOW}
            disabled={readOnly}
            value={camera.fps ?? ""}
            onChange={({ target: { value } }) =>
              set({ fps: value === "all" ? value : Number(value) || null })
            }
            data={[
              { value: "", label: t("camera.default") },
              ...[...rates].sort((a, b) => a - b).map(String),
              { value: "all", label: t("camera.everyFrame") },
            ]}
          />
          <NativeSelect
            label={t("field.model")}
            disabled={readOnly}
            value={camera.model ?? ""}
            onChange={(event) => set({ model: event.target.value || null })}
            data={[
              { value: "", label: t("camera.default") },
              ...distinct([...uploaded, camera.model]),
            ]}
          />
          {!pushes && (
            <NativeSelect
              label={t("field.transport")}
              disabled={readOnly}
              value={camera.transport ?? "tcp"}
              onChange={(event) => set({ transport: event.target.value as Camera["transport"] })}
              data={["tcp", "udp"].map((value) => ({ value, label: value.toUpperCase() }))}
            />
          )}
        </SimpleGrid>
        {kind === "bus" && (
          <>
            <Text size="sm" c="dimmed">
              {t("camera.thresholds")}
            </Text>
            <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
              {THRESHOLDS.map((key) => (
                <Amount
                  key={key}
                  label={t(`threshold.${key}`)}
                  placeholder={t("camera.default")}
                  min={0.01}
                  max={0.99}
                  readOnly={readOnly}
                  value={camera.thresholds?.[key]}
                  onChange={(share) =>
                    set({ thresholds: { ...camera.thresholds, [key]: share ?? undefined } })
                  }
                />
              ))}
            </SimpleGrid>
          </>
        )}

        {!pushes &&
          (["verify_tls", "timestamps"] as const).map((key) => (
            <Checkbox
              key={key}
              label={t(`field.${key}`)}
              description={t(`hint.${key}`)}
              disabled={readOnly}
              checked={camera[key] ?? true}
              onChange={(event) => set({ [key]: event.target.checked })}
            />
          ))}
      </Stack>
    </details>
  );
}
