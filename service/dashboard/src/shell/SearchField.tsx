// The field that narrows a list.
import { TextInput, type TextInputProps } from "@mantine/core";
import { Search } from "lucide-react";

type Props = Omit<TextInputProps, "onChange"> & { label: string; onChange(text: string): void };

export function SearchField({ label, onChange, ...rest }: Props) {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size="1rem" />}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
