// A page's choices, kept in its address so that it can be bookmarked or put on a wall.
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

type Change = Record<string, string | string[] | null>;

export function useChoices(): [URLSearchParams, (change: Change) => void] {
  const { search } = useLocation();
  const navigate = useNavigate();
  // The router follows a moment later, which is too late for a field that is being typed in.
  const [own, setOwn] = useState({ search, seen: search, sent: [] as string[] });
  if (own.seen !== search) {
    const isEcho = own.sent.includes(search) && own.search !== search;
    setOwn(isEcho ? { ...own, seen: search } : { search, seen: search, sent: [] });
  }

  function choose(change: Change) {
    const next = new URLSearchParams(own.search);
    for (const [key, values] of Object.entries(change)) {
      next.delete(key);
      for (const value of [values].flat()) if (value) next.append(key, value);
    }
    const text = next.size ? `?${next}` : "";
    setOwn({ ...own, search: text, sent: [...own.sent, text] });
    navigate({ search: text }, { replace: true, preventScrollReset: true });
  }
  return [new URLSearchParams(own.search), choose];
}
