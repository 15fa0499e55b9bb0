// Choosing a bus's state, by its definition.
import { Radio, Stack } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { State } from "../schema.ts";
import { STATES } from "../shell/Figure.tsx";

type Props = { value: State | null; onChange(state: State): void };

export function StateChoice({ value, onChange }: Props) {
  const { t } = useTranslation(["teach", "shell"]);
  return (
    <Radio.Group
      label={t("state.ask")}
      value={value}
      onChange={(state) => onChange(state as State)}
    >
      <Stack gap="sm" mt="xs">
        {STATES.map((state) => (
          <Radio
            key={state}
            value={state}
            label={t(`shell:state.${state}`)}
            description={t(`state.${state}`)}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}
