// A long list, a page at a time.
import { Pagination } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";

/** A new `search` starts again from the first page. */
export function usePaged<T>(items: T[], size: number, search = "") {
  const { t } = useTranslation();
  const [wanted, setWanted] = useState({ page: 1, search });
  const total = Math.max(1, Math.ceil(items.length / size));
  const page = wanted.search === search ? Math.min(wanted.page, total) : 1;
  const pager = total > 1 && (
    <Pagination
      total={total}
      value={page}
      onChange={(page) => setWanted({ page, search })}
      siblings={0}
      getControlProps={(control) => ({
        "aria-label": t(control === "next" ? "page.next" : "page.previous"),
      })}
      getItemProps={(number) => ({ "aria-label": t("page.number", { number }) })}
    />
  );
  return { shown: items.slice((page - 1) * size, page * size), pager };
}
