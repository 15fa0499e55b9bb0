// A log, newest first, that reads further back on request.
import { Button } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { address, call } from "../shell/api.ts";
import { type Column, Rows } from "../shell/Rows.tsx";
import { Trouble } from "../shell/Trouble.tsx";

const LIMIT = 25;

type Props<Entry> = {
  path: "/v1/alerts/events" | "/v1/alerts/deliveries";
  columns: Column<Entry>[];
  empty: string;
};

export function Log<Entry extends { cursor: string }>({ path, columns, empty }: Props<Entry>) {
  const { t } = useTranslation("alerts");
  const log = useInfiniteQuery({
    queryKey: ["get", path],
    queryFn: async ({ pageParam: before }): Promise<Entry[]> =>
      (await call(address(path, { limit: `${LIMIT}`, before }))).json(),
    initialPageParam: "",
    getNextPageParam: (page) => page[LIMIT - 1]?.cursor,
    refetchInterval: 5000,
  });
  return (
    <>
      <Trouble error={log.error} />
      <Rows rows={log.data?.pages.flat()} keyOf={(each) => each.cursor} {...{ columns, empty }} />
      {log.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={log.isFetchingNextPage}
          onClick={() => log.fetchNextPage()}
        >
          {t("older")}
        </Button>
      )}
    </>
  );
}
