// Figures that are polled, and that are given up as soon as they may be old.
import { useInterval } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Problem } from "./api.ts";

// A server that hangs must not leave its last numbers on show.
const TIMEOUT_MS = 4000;
// A tab that slept wakes with old numbers, before any request has had time to fail.
const MOST_AGE_MS = 6000;

type Read<T> = (signal: AbortSignal) => Promise<{ data?: T }>;

/** While `lost`, `data` is still good for names, but not for figures. */
export function useFresh<T>(key: unknown[], read: Read<T>, everyMs = 1000) {
  const { data, error, dataUpdatedAt } = useQuery({
    queryKey: ["fresh", ...key],
    queryFn: async () => (await read(AbortSignal.timeout(TIMEOUT_MS))).data as T,
    refetchInterval: everyMs,
    refetchIntervalInBackground: true,
  });
  const [, setStale] = useState(false);
  const isStale = () => !!data && Date.now() - dataUpdatedAt > MOST_AGE_MS + everyMs;
  useInterval(() => setStale(isStale()), 500, { autoInvoke: true });
  const refusal = error instanceof Problem && error.status < 500 ? error : null;
  return { data: refusal ? undefined : data, refusal, lost: !refusal && (!!error || isStale()) };
}
