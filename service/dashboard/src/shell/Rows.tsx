// A table that becomes a list of blocks on a phone.
import { Table, Text, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

export type Column<Row> = { title: string; cell(row: Row): ReactNode; actions?: boolean };
type Props<Row> = {
  rows: Row[] | undefined;
  keyOf(row: Row): string;
  columns: Column<Row>[];
  empty: string;
};

export function Rows<Row>({ rows, keyOf, columns, empty }: Props<Row>) {
  if (!rows) return null;
  if (!rows.length) return <Text c="dimmed">{empty}</Text>;
  return (
    <Table className="rows" verticalSpacing="xs">
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ title, actions }) => (
            <Table.Th key={title}>
              {actions ? <VisuallyHidden>{title}</VisuallyHidden> : title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={keyOf(row)}>
            {columns.map(({ title, cell, actions }) => (
              <Table.Td key={title} data-title={actions ? undefined : title}>
                <div>{cell(row)}</div>
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
