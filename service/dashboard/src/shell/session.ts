// Who the service takes the user for.
import type { Role } from "../schema.ts";
import { api, client, queries } from "./api.ts";

export type Needs = "nobody" | "viewer" | "admin";

export function allows(role: Role | undefined, needs: Needs): boolean {
  return needs === "nobody" || role === "admin" || role === needs;
}

export function useSession() {
  return api.useQuery("get", "/v1/session", {}, { refetchInterval: 5000, staleTime: 5000 });
}

export function useAllowed(needs: Needs): boolean {
  return allows(useSession().data?.role, needs);
}

export async function signIn(token: string): Promise<void> {
  // A header can hold only ASCII, as every token does.
  const headers = { Authorization: `Bearer ${token.trim().replaceAll(/[^ -~]/g, "?")}` };
  await client.POST("/v1/session", { headers });
  await queries.resetQueries();
}

export async function signOut(): Promise<void> {
  await client.DELETE("/v1/session");
  await queries.resetQueries();
}
