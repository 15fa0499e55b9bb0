// A page's heading and body, and a titled panel within it.
import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { type ReactNode, useId } from "react";

type Props = { title: string; about?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Page({ title, about, actions, children }: Props) {
  useDocumentTitle(`${title} · Crowdgauge`);
  return (
    <Stack gap="md">
      <Heading order={1} {...{ title, about, actions }} />
      {children}
    </Stack>
  );
}

export function Panel({ title, about, actions, children }: Props) {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder p="md" miw={0}>
      <Stack gap="sm">
        <Heading order={2} {...{ id, title, about, actions }} />
        {children}
      </Stack>
    </Paper>
  );
}

function Heading({ id, order, title, about, actions }: Props & { id?: string; order: 1 | 2 }) {
  return (
    <Group justify="space-between" align="start" gap="sm">
      <div style={{ flex: "1 1 12rem", minWidth: 0 }}>
        <Title id={id} order={order} size={order === 1 ? "h2" : "h4"}>
          {title}
        </Title>
        {about && (
          <Text component="div" size="sm" c="dimmed" mt={2}>
            {about}
          </Text>
        )}
      </div>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}
