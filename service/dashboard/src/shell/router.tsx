// The routes. They live after the `#`, so the service and any proxy see one address.
import { Button, Center, Loader } from "@mantine/core";
import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { createHashRouter, Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { pages } from "../features.ts";
import { Frame } from "./Frame.tsx";
import type { Feature } from "./feature.ts";
import { Lost } from "./Lost.tsx";
import { Page } from "./Page.tsx";
import { SignIn } from "./SignIn.tsx";
import { allows, useSession } from "./session.ts";

function Waiting() {
  const { t } = useTranslation();
  return (
    <Center p="xl">
      <Loader role="progressbar" aria-label={t("loading")} />
    </Center>
  );
}

function Guarded({ needs, Page }: Feature["pages"][number]) {
  const { data: session, errorUpdateCount } = useSession();
  if (needs !== "nobody") {
    if (!session) return errorUpdateCount ? <Lost /> : <Waiting />;
    if (!allows(session.role, needs)) return <SignIn needs={needs} />;
  }
  return (
    <Suspense fallback={<Waiting />}>
      <Page />
    </Suspense>
  );
}

function Elsewhere() {
  const { t } = useTranslation();
  if (/^\/(token=|sign-in$)/.test(useLocation().pathname)) return <SignIn />;
  return (
    <Page title={t("notFound")}>
      <Button component={Link} to="/" mr="auto">
        {t("home")}
      </Button>
    </Page>
  );
}

function Crashed() {
  const { t } = useTranslation();
  return (
    <Page title={t("crashed")}>
      <Button onClick={() => location.reload()} mr="auto">
        {t("reload")}
      </Button>
    </Page>
  );
}

function routes(bare: boolean) {
  return pages
    .filter((page) => !!page.bare === bare)
    .map((page) => ({
      path: page.path,
      element: <Guarded key={page.path} {...page} />,
      ErrorBoundary: Crashed,
    }));
}

export const router = createHashRouter([
  {
    element: (
      <>
        <Outlet />
        <ScrollRestoration getKey={({ pathname }) => pathname} />
      </>
    ),
    children: [
      { Component: Frame, children: [...routes(false), { path: "*", Component: Elsewhere }] },
      ...routes(true),
    ],
  },
]);
