// The shapes as a list, with what each one counts, and the buttons that add more.
import { ActionIcon, Button, Group, Paper, Stack, Text, UnstyledButton } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Kind, PictureCount } from "../../schema.ts";
import { Words } from "../fields.tsx";
import { AISLE, MOST, type Role, type Shape } from "./drawing.ts";

type Props = {
  shapes: Shape[];
  chosen?: Shape;
  kind: Kind;
  figures?: PictureCount | null;
  readOnly: boolean;
  labelOf(shape: Shape): string;
  onChoose(shape: Shape): void;
  onAdd(role: Role): void;
  onRename(shape: Shape, name: string): void;
  onRemove(shape: Shape): void;
};

export function isMisnamed(shape: Shape, shapes: Shape[], kind: Kind): boolean {
  const { role, name } = shape;
  const taken = shapes.some((each) => each !== shape && each.name === name);
  return role === "zone" && (!name || taken || (kind === "bus" && name.toLowerCase() === AISLE));
}

export function ShapeList(props: Props) {
  const { shapes, kind, readOnly, onAdd } = props;
  const { t } = useTranslation("setup");
  const roles: Role[] =
    kind === "bus" ? ["aisle", "area", "ignore", "zone"] : ["area", "ignore", "zone"];
  return (
    <Stack gap="md">
      {roles.map((role) => {
        const own = shapes.filter((each) => each.role === role);
        return (
          <Stack key={role} gap={6}>
            <Group justify="space-between" align="start" wrap="nowrap" gap="xs">
              <div>
                <Text size="sm" fw={600}>
                  <i className="swatch" data-role={role} />
                  {t(`role.${role}`)}
                </Text>
                <Text size="xs" c="dimmed">
                  {t(`roleHint.${role}`)}
                </Text>
              </div>
              {!readOnly && own.length < MOST[role] && (
                <Button
                  size="xs"
                  variant="default"
                  flex="none"
                  leftSection={<Plus size={14} />}
                  aria-label={t(`roleAdd.${role}`)}
                  onClick={() => onAdd(role)}
                >
                  {t("shapes.add")}
                </Button>
              )}
            </Group>
            {own.map((shape) => (
              <Row key={shape.key} shape={shape} {...props} />
            ))}
          </Stack>
        );
      })}
    </Stack>
  );
}

function Row({ shape, shapes, chosen, kind, figures, readOnly, ...on }: Props & { shape: Shape }) {
  const { t } = useTranslation(["setup", "shell"]);
  const label = on.labelOf(shape);
  const count = shape.role === "zone" ? figures?.zones[shape.name]?.count : null;
  const misnamed = isMisnamed(shape, shapes, kind);
  return (
    <Paper withBorder px="xs" py={2} className="shape-row" data-chosen={shape === chosen}>
      <Group gap="xs" wrap="nowrap">
        <UnstyledButton
          flex={1}
          miw={0}
          py={6}
          fz="sm"
          style={{ overflowWrap: "anywhere" }}
          aria-pressed={shape === chosen}
          disabled={readOnly}
          onClick={() => on.onChoose(shape)}
        >
          {label}
        </UnstyledButton>
        {count != null && (
          <Text size="sm" fw={600} flex="none">
            {count} {t("shell:people", { count })}
          </Text>
        )}
        {!readOnly && (
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={t("hours.remove", { what: label })}
            onClick={() => on.onRemove(shape)}
          >
            <Trash2 size={16} />
          </ActionIcon>
        )}
      </Group>
      {shape.role === "zone" && (shape === chosen || misnamed) && (
        <Words
          label={t("shapes.zoneName")}
          size="xs"
          mb={8}
          error={misnamed && t("shapes.misnamed")}
          value={shape.name}
          onChange={(name) => on.onRename(shape, name ?? "")}
        />
      )}
    </Paper>
  );
}
