// A place to drop a file, or click to choose one.
import { Text } from "@mantine/core";
import { Dropzone, type DropzoneProps } from "@mantine/dropzone";
import type { LucideIcon } from "lucide-react";

type Props = DropzoneProps & { icon: LucideIcon; label: string; hint: string };

export function FileDrop({ icon: Icon, label, hint, ...props }: Props) {
  return (
    <Dropzone inputProps={{ "aria-label": label }} ta="center" py="xl" {...props}>
      <Icon size={32} />
      <Text>{label}</Text>
      <Text size="sm" c="dimmed">
        {hint}
      </Text>
    </Dropzone>
  );
}
