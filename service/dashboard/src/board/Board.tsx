// The public locations: which hall to go to, then all of them.
import { Anchor, Button, Container, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Notice } from "../schema.ts";
import { client } from "../shell/api.ts";
import { compare, finder } from "../shell/directory.ts";
import { LanguageSwitch } from "../shell/LanguageSwitch.tsx";
import { Lost } from "../shell/Lost.tsx";
import { Page } from "../shell/Page.tsx";
import { SearchField } from "../shell/SearchField.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { useChoices } from "../shell/useChoices.ts";
import { useFresh } from "../shell/useFresh.ts";
import { NoticeCard } from "./NoticeCard.tsx";

const EVERY_MS = 3000;
const AT_A_TIME = 24;

export default function Board() {
  const { t } = useTranslation("board");
  const [choices, choose] = useChoices();
  const [group, search] = [choices.get("group"), choices.get("search") ?? ""];
  const { data, lost, refusal } = useFresh(
    ["board", group],
    (signal) => client.GET("/v1/board", { params: { query: { group } }, signal }),
    EVERY_MS,
  );
  const all = data?.locations ?? [];
  const best = !lost && all.find((each) => each.id === data?.emptiest);
  const finds = finder(search);
  // Each keeps its place, so that people find theirs where it was.
  const found = all
    .filter((each) => finds(each.name, each.address, each.route))
    .sort((a, b) => compare(a.route ?? "", b.route ?? "") || compare(a.name, b.name));
  return (
    <Container component="main" className="wall" size="90rem" py="lg">
      <Page title={t("title")} about={t("about")} actions={<LanguageSwitch />}>
        {lost && <Lost />}
        <Trouble error={refusal} />
        {data && !all.length && <Text>{t("nonePublic")}</Text>}
        {all.some((each) => each.kind === "hall") && (
          <Section title={t("emptiest")}>
            {best ? (
              <NoticeCard notice={best} lost={lost} large />
            ) : (
              <Text>{t("noneToRecommend")}</Text>
            )}
          </Section>
        )}
        {(search || all.length > AT_A_TIME / 2) && (
          <SearchField
            label={t("search")}
            value={search}
            onChange={(search) => choose({ search })}
          />
        )}
        <Notices
          title={t("halls")}
          notices={found.filter((each) => each.kind === "hall")}
          lost={lost}
        />
        <Notices
          title={t("buses")}
          notices={found.filter((each) => each.kind === "bus")}
          lost={lost}
        />
        <Anchor component={Link} to="/" size="sm" c="dimmed" mr="auto">
          {t("staff")}
        </Anchor>
      </Page>
    </Container>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Title order={2} size="h4">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

function Notices({ title, notices, lost }: { title: string; notices: Notice[]; lost: boolean }) {
  const { t } = useTranslation("board");
  const [most, setMost] = useState(AT_A_TIME);
  if (!notices.length) return null;
  return (
    <Section title={title}>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3, lg: 4 }} spacing="sm">
        {notices.slice(0, most).map((each) => (
          <NoticeCard key={each.id} notice={each} lost={lost} />
        ))}
      </SimpleGrid>
      {notices.length > most && (
        <Button variant="default" mx="auto" onClick={() => setMost(most + AT_A_TIME)}>
          {t("more")}
        </Button>
      )}
    </Section>
  );
}
