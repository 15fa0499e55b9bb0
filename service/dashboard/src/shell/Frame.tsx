// The header and navigation around a page.
import { AppShell, Burger, Button, Group, Image, NavLink, ScrollArea, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { BookOpen } from "lucide-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, Outlet, NavLink as RouteLink } from "react-router";
import { pages } from "../features.ts";
import { SECTIONS } from "./feature.ts";
import { LanguageSwitch } from "./LanguageSwitch.tsx";
import { allows, signOut, useSession } from "./session.ts";
import { tellTrouble } from "./Trouble.tsx";

export function Frame() {
  const { t } = useTranslation();
  const [open, { toggle, close }] = useDisclosure();
  const main = useRef<HTMLElement>(null);
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 220, breakpoint: "md", collapsed: { mobile: !open } }}
      padding={{ base: "sm", sm: "lg" }}
    >
      <AppShell.Header>
        <Button className="skip" onClick={() => main.current?.focus()}>
          {t("skip")}
        </Button>
        <Group h="100%" px="sm" gap={8} wrap="nowrap">
          <Burger
            opened={open}
            onClick={toggle}
            hiddenFrom="md"
            size="sm"
            aria-label={t("menu")}
            aria-expanded={open}
          />
          <Image src="icon.svg" alt="" w={28} h={28} visibleFrom="xs" />
          <Text fw={700} fz={{ base: "md", xs: "lg" }} mr="auto" truncate>
            Crowdgauge
          </Text>
          <LanguageSwitch />
          <Account />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar aria-label={t("pages")} data-open={open}>
        <AppShell.Section grow component={ScrollArea} p="xs">
          <Links onChoose={close} />
        </AppShell.Section>
        <AppShell.Section p="xs">
          <NavLink href="docs" label={t("api")} leftSection={<BookOpen size={18} />} />
        </AppShell.Section>
      </AppShell.Navbar>
      <AppShell.Main ref={main} tabIndex={-1}>
        <Outlet />
      </AppShell.Main>
    </AppShell>
  );
}

function Account() {
  const { t } = useTranslation();
  const { data: session } = useSession();
  if (!session) return null;
  return session.signed_in ? (
    <>
      <Text size="sm" c="dimmed" visibleFrom="sm" ml="xs">
        {t(`role.${session.role}`)}
      </Text>
      <Button variant="default" size="xs" flex="none" onClick={() => signOut().catch(tellTrouble)}>
        {t("signOut")}
      </Button>
    </>
  ) : (
    <Button component={Link} to="/sign-in" size="xs" flex="none">
      {t("signIn")}
    </Button>
  );
}

function Links({ onChoose }: { onChoose(): void }) {
  const { t } = useTranslation();
  const role = useSession().data?.role;
  const links = pages
    .flatMap(({ path, needs, link }) => (link && allows(role, needs) ? { path, ...link } : []))
    .sort((a, b) => a.order - b.order);
  return SECTIONS.filter((section) => links.some((each) => each.section === section)).map(
    (section) => (
      <div key={section}>
        <Text size="xs" fw={600} c="dimmed" px="sm" pt="sm" pb={4}>
          {t(`section.${section}`)}
        </Text>
        {links
          .filter((each) => each.section === section)
          .map(({ path, label, icon: Icon }) => (
            <NavLink
              key={path}
              component={RouteLink}
              to={path}
              label={label()}
              leftSection={<Icon size={18} />}
              onClick={onChoose}
            />
          ))}
      </div>
    ),
  );
}
