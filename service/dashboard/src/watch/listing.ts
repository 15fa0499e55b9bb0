// Every location's reading, with what the overview filters by.
import { useMemo } from "react";
import { api, client } from "../shell/api.ts";
import { finder, useDirectory } from "../shell/directory.ts";
import { useFresh } from "../shell/useFresh.ts";
import { fullestFirst } from "./fullness.ts";
import type { Listed } from "./LocationCard.tsx";

// Past this, the brief view is asked for, and less often.
const MANY = 200;
const CHOICES = ["kind", "group", "route", "status"] as const;

export function useListing() {
  const directory = useDirectory();
  const many = !directory || directory.length > MANY;
  const query = { view: many ? "brief" : "full" } as const;
  const { data, lost } = useFresh(
    ["locations"],
    (signal) => client.GET("/v1/locations", { params: { query }, signal }),
    directory && many ? 2000 : 1000,
  );
  const { data: alerts } = api.useQuery("get", "/v1/alerts", {}, { refetchInterval: 5000 });
  const all = useMemo(() => {
    const entries = new Map(directory?.map((each) => [each.id, each]));
    const alerted = new Set(alerts?.map((each) => each.location_id));
    const listed = data?.locations.map((each) => {
      const { group = null, address = null } = entries.get(each.id) ?? {};
      return { ...each, group, address, alerted: alerted.has(each.id) };
    });
    return listed && fullestFirst(listed);
  }, [data, directory, alerts]);
  return { all, lost };
}

/** `but` leaves one choice out, for counting what each of its values would show. */
export function chosen(all: Listed[], choices: URLSearchParams, but?: string): Listed[] {
  const finds = finder(choices.get("search") ?? "");
  const made = CHOICES.filter((key) => key !== but && choices.has(key));
  return all.filter(
    (each) =>
      made.every((key) => each[key] === choices.get(key)) &&
      finds(each.name, each.id, each.group, each.address, each.route, each.vehicle_id),
  );
}
