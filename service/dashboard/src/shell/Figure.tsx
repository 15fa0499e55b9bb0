// The one big figure: a bus's state, or a hall's count.
import { Group, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { State } from "../schema.ts";

type Props = { count: number | null; state: State | null; atLeast?: boolean; size?: number };

export const STATES = ["state0", "state1", "state2", "state3"] as const;
// Each pair is of enough contrast to read, and the word never depends on the colour.
export const STATE_COLOURS = {
  state0: { bg: "#8ce99a", c: "black" },
  state1: { bg: "#ffe066", c: "black" },
  state2: { bg: "#ff922b", c: "black" },
  state3: { bg: "#c92a2a", c: "white" },
};

export function Figure({ count, state, atLeast, size = 48 }: Props) {
  const { t } = useTranslation();
  const look = state
    ? { fz: size / 2, px: "sm", lh: 2, bdrs: "md", ...STATE_COLOURS[state] }
    : { fz: size, lh: 1 };
  return (
    <Group gap="0 0.5rem" align="baseline">
      {atLeast && !state && <Text>{t("atLeast")}</Text>}
      <Text data-testid="figure" fw={700} {...look}>
        {state ? t(`state.${state}`) : count}
      </Text>
      {count !== null && (
        <Text size={state ? "sm" : "md"}>{t(state ? "inView" : "people", { count })}</Text>
      )}
    </Group>
  );
}
