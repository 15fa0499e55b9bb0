// Inputs for settings that may be left empty.
import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";

type Props<T> = Omit<TextInputProps, "value" | "onChange"> & {
  value: T | null | undefined;
  onChange(value: T | null): void;
};

// Under the input, so that inputs side by side stay in line.
export const HINT_BELOW = ["label", "input", "description", "error"] satisfies Order;
type Order = TextInputProps["inputWrapperOrder"];

export function Words({ value, onChange, ...rest }: Props<string>) {
  return (
    <TextInput
      maxLength={200}
      inputWrapperOrder={HINT_BELOW}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value || null)}
      {...rest}
    />
  );
}

/** The browser refuses to submit one that is out of range, where clamping would hide a slip. */
export function Amount({ value, onChange, ...rest }: Props<number>) {
  const [typed, setTyped] = useState(String(value ?? ""));
  return (
    <TextInput
      type="number"
      step="any"
      inputWrapperOrder={HINT_BELOW}
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value ? target.valueAsNumber : null);
      }}
      {...rest}
    />
  );
}

export const AS_ID = {
  pattern: "[\\p{L}\\p{N}_][\\p{L}\\p{N}_.\\-]*",
  maxLength: 64,
  required: true,
};
