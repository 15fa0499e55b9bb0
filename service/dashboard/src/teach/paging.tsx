// A long list, a page at a time.
import { Pagination } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";

export function usePaged<T>(items: T[], size: number) {
  const { t } = useTranslation("teach");
  const [wanted, setWanted] = useState(1);
  const total = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(wanted, total);
  const pager = total > 1 && (
    <Pagination
      {...{ total, value: page, onChange: setWanted }}
      siblings={0}
      getControlProps={(control) => ({ "aria-label": t(control === "next" ? "next" : "previous") })}
    />
  );
  return { shown: items.slice((page - 1) * size, page * size), pager };
}
