// The client of the public API. A reply that is not a success is thrown as a Problem.
import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import createHooks from "openapi-react-query";
import type { Paths } from "../schema.ts";

// The page's own folder, so that it works under a proxy's sub-path.
const BASE = new URL(".", location.href).href.slice(0, -1);

export class Problem extends Error {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

async function successful(response: Response): Promise<Response> {
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `${response.status} ${response.statusText}`);
}

export function isRefusal(error: unknown): boolean {
  return error instanceof Problem && [401, 403].includes(error.status);
}

/** The full address of a path such as `/v1/locations`, for a link or a picture. */
export function address(path: string, query: Record<string, string | undefined> = {}): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]);
  return BASE + path + (given.length ? `?${new URLSearchParams(given)}` : "");
}

/** For bodies that are not JSON, such as pictures and files. */
export async function call(url: string, init?: RequestInit): Promise<Response> {
  return successful(await fetch(url, init));
}

export const client = createClient<Paths>({
  baseUrl: BASE,
  fetch: async (request) => successful(await fetch(request)),
});

/** `api.useQuery("get", path, init)` and `api.useMutation("put", path)`. */
export const api = createHooks(client);

// A site may have no internet, which a browser reports as being offline.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** Ask again for what was read from these paths. */
export async function refresh(...paths: (keyof Paths)[]): Promise<void> {
  await Promise.all(paths.map((path) => queries.invalidateQueries({ queryKey: ["get", path] })));
}
