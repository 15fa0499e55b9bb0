// Signing in, by the link that the service prints or by a typed token.
import { Button, Paper, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { useLocation, useNavigate } from "react-router";
import { isRefusal } from "./api.ts";
import { signIn } from "./session.ts";
import { Trouble } from "./Trouble.tsx";

// `next` is a route, with its own query.
const LINK = /^\/(token=.*?)(?:&next=(\/[^/].*))?$/;

/** With `needs`, it stands in for a page until the user may see that. */
export function SignIn({ needs }: { needs?: "viewer" | "admin" }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { pathname, search, key } = useLocation();
  const enter = useMutation({
    mutationFn: ({ token }: { token: string; next: string | null }) => signIn(token),
    onSuccess: (_, { next }) => needs || navigate(next ?? "/", { replace: true }),
  });

  const followLink = useEffectEvent(() => {
    const [, written, next = null] = LINK.exec(pathname + search) ?? [];
    const token = new URLSearchParams(written).get("token");
    if (!token) return;
    // The router is not told, so that this form stays to show a refusal.
    history.replaceState(history.state, "", "#/sign-in");
    enter.mutate({ token, next });
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: each arrival is followed
  useEffect(() => followLink(), [pathname, key]);

  return (
    <Paper withBorder p="xl" maw={420} mx="auto" mt="xl">
      <form action={(form) => enter.mutate({ token: String(form.get("token")), next: null })}>
        <Stack>
          <Title size="h3">{t("signIn")}</Title>
          {needs && <Text>{t(`needs.${needs}`)}</Text>}
          <PasswordInput
            name="token"
            label={t("token")}
            description={t("tokenHint")}
            inputWrapperOrder={["label", "input", "error", "description"]}
            autoComplete="current-password"
            required
            withAsterisk={false}
            visibilityToggleButtonProps={{ "aria-label": t("showToken") }}
            error={isRefusal(enter.error) && t("unknownToken")}
          />
          {!isRefusal(enter.error) && <Trouble error={enter.error} />}
          <Button type="submit" loading={enter.isPending}>
            {t("signIn")}
          </Button>
        </Stack>
      </form>
    </Paper>
  );
}
