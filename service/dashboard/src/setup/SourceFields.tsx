// Where a camera's frames come from, and its login.
import { NativeSelect, PasswordInput, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Camera } from "../schema.ts";
import { Amount, HINT_BELOW, Words } from "./fields.tsx";
import {
  hasChannels,
  hasSubStream,
  MAKERS,
  type Maker,
  type Parts,
  partsOf,
  sourceOf,
} from "./makers.ts";

export type CameraEditing = {
  camera: Camera;
  set(changes: Partial<Camera>): void;
  readOnly: boolean;
};
type Way = Maker | "other" | "push";

const HIDDEN = "***";
const WAYS = [...Object.keys(MAKERS), "other", "push"] as Way[];

export function SourceFields({ camera, set, readOnly }: CameraEditing) {
  const { t } = useTranslation("setup");
  const [known] = useState(partsOf(camera.source));
  const [way, setWay] = useState<Way>(
    known?.maker ?? (camera.source === "push" ? "push" : "other"),
  );
  const [parts, setParts] = useState<Parts>(known ?? (partsOf("") as Parts));

  function change(changes: Partial<Parts>) {
    setParts({ ...parts, ...changes });
    set({ source: sourceOf({ ...parts, ...changes }) });
  }

  function choose(next: Way) {
    setWay(next);
    if (next === "push") set({ source: next });
    else if (next !== "other") change({ maker: next });
    else if (way === "push") set({ source: "" });
  }

  function typeHost(typed: string) {
    // A whole address that is pasted here is taken as one.
    if (!typed.includes("://") || typed.endsWith("//")) return change({ host: typed.trim() });
    setWay("other");
    set({ source: typed.trim() });
  }

  const maker = way === "other" || way === "push" ? null : way;
  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <NativeSelect
          label={t("source.way")}
          disabled={readOnly}
          value={way}
          onChange={(event) => choose(event.target.value as Way)}
          data={WAYS.map((value) => ({ value, label: t(`source.${value}`) }))}
        />
        {maker && (
          <Words
            label={t("source.host")}
            placeholder="192.0.2.10:554"
            required
            pattern="[^\/@\s]+"
            readOnly={readOnly}
            value={parts.host}
            onChange={(typed) => typeHost(typed ?? "")}
          />
        )}
        {maker && hasChannels(maker) && (
          <Amount
            label={t("source.channel")}
            min={1}
            step={1}
            readOnly={readOnly}
            value={parts.channel}
            onChange={(channel) => change({ channel: channel ?? 1 })}
          />
        )}
        {maker && hasSubStream(maker) && (
          <NativeSelect
            label={t("source.stream")}
            disabled={readOnly}
            value={parts.sub ? "sub" : "main"}
            onChange={(event) => change({ sub: event.target.value === "sub" })}
            data={(["main", "sub"] as const).map((value) => ({
              value,
              label: t(`source.${value}`),
            }))}
          />
        )}
      </SimpleGrid>
      {maker && camera.source && (
        <Text size="xs" c="dimmed" ff="monospace" style={{ overflowWrap: "anywhere" }}>
          {camera.source}
        </Text>
      )}
      {way === "other" && (
        <Words
          label={t("field.source")}
          description={t(camera.source.includes(HIDDEN) ? "hint.hidden" : "hint.source")}
          placeholder="rtsp://192.0.2.10:554/stream"
          maxLength={8192}
          required
          spellCheck={false}
          readOnly={readOnly}
          value={camera.source}
          onChange={(source) => set({ source: source ?? "" })}
        />
      )}
      {way === "push" ? (
        <Text size="sm">{t("hint.push")}</Text>
      ) : (
        <Login {...{ camera, set, readOnly }} />
      )}
    </Stack>
  );
}

function Login({ camera, set, readOnly }: CameraEditing) {
  const { t } = useTranslation("setup");
  const [stored] = useState(camera.password === HIDDEN);
  const kept = (username?: string | null) => (stored && username ? HIDDEN : null);
  const typed = camera.password === HIDDEN ? null : camera.password;
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
      <Words
        label={t("field.username")}
        autoComplete="off"
        autoCapitalize="none"
        readOnly={readOnly}
        value={camera.username}
        onChange={(username) => set({ username, password: typed || kept(username) })}
      />
      <PasswordInput
        label={t("field.password")}
        autoComplete="new-password"
        placeholder={camera.password === HIDDEN ? t("source.kept") : undefined}
        inputWrapperOrder={HINT_BELOW}
        visibilityToggleButtonProps={{ "aria-label": t("source.show") }}
        readOnly={readOnly}
        value={typed ?? ""}
        onChange={({ target }) => set({ password: target.value || kept(camera.username) })}
      />
    </SimpleGrid>
  );
}
