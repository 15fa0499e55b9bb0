// The overview's search and filters.
import { Group, NativeSelect, Paper, SimpleGrid, Text } from "@mantine/core";
import { LayoutGrid } from "lucide-react";
import { useTranslation } from "react-i18next";
import { distinct } from "../shell/directory.ts";
import { SearchField } from "../shell/SearchField.tsx";
import type { useChoices } from "../shell/useChoices.ts";
import type { Listed } from "./LocationCard.tsx";
import { chosen } from "./listing.ts";
import { STATUS_LOOKS } from "./StatusBadge.tsx";

type Props = { all: Listed[]; state: ReturnType<typeof useChoices> };

const STATUSES = [null, "live", "partial", "no_data"] as const;

/** How many locations have each status. Each is also that filter's button. */
export function Tallies({ all, state: [choices, choose], lost }: Props & { lost: boolean }) {
  const { t } = useTranslation(["watch", "shell"]);
  const statuses = chosen(all, choices, "status").map((each) => (lost ? "no_data" : each.status));
  return (
    <SimpleGrid cols={4} spacing="xs" role="group" aria-label={t("filter.status")}>
      {STATUSES.map((status) => {
        const { color, Icon } = status ? STATUS_LOOKS[status] : { color: "blue", Icon: LayoutGrid };
        return (
          <Paper
            key={status}
            component="button"
            type="button"
            className="tally"
            withBorder
            p={{ base: 6, sm: "sm" }}
            aria-pressed={choices.get("status") === status}
            onClick={() => choose({ status })}
          >
            <Group gap="0 0.5rem" component="span">
              <Icon size="1.2rem" color={`var(--mantine-color-${color}-text)`} />
              <Text span fw={700} fz={{ base: "md", sm: "xl" }}>
                {statuses.filter((each) => !status || each === status).length}
              </Text>{" "}
              <Text span fz={{ base: "xs", sm: "sm" }} w={{ base: "100%", sm: "auto" }}>
                {status ? t(`shell:status.${status}`) : t("filter.all")}
              </Text>
            </Group>
          </Paper>
        );
      })}
    </SimpleGrid>
  );
}

export function Filters({ all, state: [choices, choose] }: Props) {
  const { t } = useTranslation(["watch", "shell"]);
  const values = (key: "group" | "route") =>
    distinct([...all.map((each) => each[key]), choices.get(key)]);
  const lists = {
    kind: (["hall", "bus"] as const).map((value) => ({ value, label: t(`shell:kind.${value}`) })),
    group: values("group"),
    route: values("route").map((value) => ({ value, label: t("route", { route: value }) })),
  };
  return (
    <Group gap="xs" component="search">
      <SearchField
        label={t("filter.search")}
        flex="3 1 16rem"
        value={choices.get("search") ?? ""}
        onChange={(search) => choose({ search })}
      />
      {(["kind", "group", "route"] as const)
        .filter((key) => lists[key].length)
        .map((key) => (
          <NativeSelect
            key={key}
            flex="1 1 6rem"
            miw={0}
            aria-label={t(`filter.${key}`)}
            data={[{ value: "", label: t(`filter.any.${key}`) }, ...lists[key]]}
            value={choices.get(key) ?? ""}
            onChange={(event) => choose({ [key]: event.target.value })}
          />
        ))}
    </Group>
  );
}
