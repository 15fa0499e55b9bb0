// A camera's spot checks, and what they come to.
import { ActionIcon, Button, Group, Table, Text } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { SpotCheck, TaughtCameraDetail } from "../schema.ts";
import { api } from "../shell/api.ts";
import { confirm } from "../shell/confirm.tsx";
import { Panel } from "../shell/Page.tsx";
import { usePaged } from "../shell/paging.tsx";
import { CAMERA, CHANGE, pathOf, routeOf } from "./camera.ts";
import { useFormats } from "./formats.ts";
import { LEAST_CHECKS, MeasuredError, Verdict } from "./Trust.tsx";

export function Checks({ camera }: { camera: TaughtCameraDetail }) {
  const { t } = useTranslation("teach");
  const { verdict, checks, bias, error } = camera.trust;
  const leans = bias && error && Math.abs(bias) > error / 2 && verdict === "needs_teaching";
  return (
    <Panel
      title={t("trust.title")}
      about={t("trust.about")}
      actions={
        <Button component={Link} to={routeOf(camera.camera, "/check")}>
          {t("check.title")}
        </Button>
      }
    >
      <Group gap="sm">
        <Verdict camera={camera} />
        <Text>
          <MeasuredError trust={camera.trust} />
        </Text>
      </Group>
      <Text size="sm">
        {!!leans && t(bias > 0 ? "trust.high" : "trust.low")}
        {t(`advice.${verdict}`, { more: LEAST_CHECKS - checks })}
      </Text>
      {checks > 0 && <List camera={camera} />}
    </Panel>
  );
}

function List({ camera }: { camera: TaughtCameraDetail }) {
  const { t } = useTranslation(["teach", "shell"]);
  const { time } = useFormats();
  const { shown, pager } = usePaged(camera.checks.toReversed(), 5);
  const remove = api.useMutation("delete", `${CAMERA}/checks/{check_id}`, CHANGE);
  const figure = (value: SpotCheck["true"]) =>
    typeof value === "number" ? value : t(`shell:state.${value}`);
  const ask = (check_id: string) =>
    confirm({
      title: t("check.remove"),
      text: t("check.removeText"),
      verb: t("shell:delete"),
      onConfirm: () => remove.mutate({ params: { path: { ...pathOf(camera.camera), check_id } } }),
    });
  return (
    <>
      <Table maw={560} verticalSpacing={4}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t("check.when")}</Table.Th>
            <Table.Th>{t("check.you")}</Table.Th>
            <Table.Th>{t("check.model")}</Table.Th>
            <Table.Td w={40} />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((each) => (
            <Table.Tr key={each.id}>
              <Table.Td>{time(each.taken_at)}</Table.Td>
              <Table.Td>{figure(each.true)}</Table.Td>
              <Table.Td>{figure(each.found)}</Table.Td>
              <Table.Td>
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  display="block"
                  aria-label={t("check.remove")}
                  onClick={() => ask(each.id)}
                >
                  <Trash2 size={16} />
                </ActionIcon>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {pager}
    </>
  );
}
