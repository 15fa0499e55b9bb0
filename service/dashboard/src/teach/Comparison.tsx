// The error before and after, and the verdict.
import { Alert, Table, Text } from "@mantine/core";
import { CircleCheck, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Job, Outcome, TaughtCamera } from "../schema.ts";
import { useFormats } from "./formats.ts";

type Props = { job: Job; outcome: Outcome; cameras: TaughtCamera[] };

export function Comparison({ job, outcome, cameras }: Props) {
  const { t } = useTranslation("teach");
  const { tenths, percent } = useFormats();
  const { before, after, better } = outcome;
  const onBus = job.kind === "bus";
  const rows = onBus ? (["error"] as const) : (["error", "by_cell"] as const);
  const show = (value: number | null) => (onBus ? percent : tenths)(value ?? 0);
  const luck = better && after.error >= before.error;
  const chance = !better && after.error < before.error;
  const untried = cameras.find(({ model }) => model !== job.model && model !== job.start_from);
  return (
    <>
      <Alert
        role="status"
        color={better ? "green" : "orange"}
        icon={better ? <CircleCheck /> : <TriangleAlert />}
        title={t(better ? "outcome.better" : "outcome.noBetter")}
      >
        {chance && t("outcome.chance")}
        {t(luck ? "outcome.luck" : better ? "outcome.confirm" : "outcome.tryMore")}
        {untried && (
          <Text inherit fw={600} mt={4}>
            {t("outcome.untried", {
              start: job.start_from ?? t("defaultModel"),
              now: untried.model ?? t("defaultModel"),
            })}
          </Text>
        )}
      </Alert>
      <Table maw={560}>
        <Table.Thead>
          <Table.Tr>
            <Table.Td />
            <Table.Th ta="right">{t("outcome.before")}</Table.Th>
            <Table.Th ta="right">{t("outcome.after")}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={row}>
              <Table.Th scope="row" fw={400}>
                {t(onBus ? "outcome.wrongStates" : `outcome.${row}`)}
              </Table.Th>
              <Table.Td ta="right">{show(before[row])}</Table.Td>
              <Table.Td ta="right" fw={700}>
                {show(after[row])}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed">
        {t("outcome.method", {
          trained: outcome.trained_on,
          kept: outcome.held_out,
          model: job.start_from ?? t("defaultModel"),
        })}
        {!onBus && t("outcome.parts")}
      </Text>
    </>
  );
}
