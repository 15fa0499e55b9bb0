// The one big figure: a bus's state, or a hall's count.
import { Group, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Reading } from "../schema.ts";

type Props = { count: number | null; state: Reading["state"]; atLeast?: boolean };

// Each pair is of enough contrast to read, and the word never depends on the colour.
const STATE_COLOURS = {
  state0: { bg: "green.3", c: "black" },
  state1: { bg: "yellow.3", c: "black" },
  state2: { bg: "orange.5", c: "black" },
  state3: { bg: "red.9", c: "white" },
};

export function Figure({ count, state, atLeast }: Props) {
  const { t } = useTranslation();
  const look = state ? { fz: 24, px: "sm", bdrs: "md", ...STATE_COLOURS[state] } : { fz: 48 };
  return (
    <Group gap="xs" align="baseline">
      {atLeast && !state && <Text>{t("atLeast")}</Text>}
      <Text data-testid="figure" fw={700} lh="56px" {...look}>
        {state ? t(`state.${state}`) : count}
      </Text>
      {count !== null && <Text>{t(state ? "inView" : "people", { count })}</Text>}
    </Group>
  );
}
