// A spot check. The service gives the model's figure only in reply to the admin's.
import { Button, Group, NumberInput, Paper, Skeleton, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { CheckQuestion, SpotCheck, State, TaughtCamera } from "../schema.ts";
import { api, client } from "../shell/api.ts";
import { Figure } from "../shell/Figure.tsx";
import { Page } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { Back } from "./Back.tsx";
import { CAMERA, pathOf, reload, routeOf, titleOf, useCamera } from "./camera.ts";
import { HeadMarker, useHeads } from "./HeadMarker.tsx";
import { Picture } from "./Picture.tsx";
import { Shapes } from "./Shapes.tsx";
import { StateChoice } from "./StateChoice.tsx";
import { MeasuredError, Verdict } from "./Trust.tsx";

export default function CheckPage() {
  const { t } = useTranslation("teach");
  const { name, camera } = useCamera();
  // The picture is asked for once, and forgotten when the page is left.
  const { data, error, refetch, isFetching } = useQuery({
    queryKey: ["spot check", name],
    queryFn: async () =>
      (await client.POST(`${CAMERA}/checks`, { params: { path: pathOf(name) } })).data,
    staleTime: Number.POSITIVE_INFINITY,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const question = !error && !isFetching && (data as CheckQuestion | undefined);
  const shaped = question && (question.area || question.ignore.length > 0);
  const about = camera?.kind === "bus" ? "bus" : shaped ? "shaped" : "hall";
  return (
    <Stack gap="xs">
      <Back to={routeOf(name)}>{camera ? titleOf(camera) : name}</Back>
      <Page title={t("check.title")} about={t(`check.about.${about}`)}>
        {isFetching ? <Skeleton h={320} /> : <Trouble error={error} />}
        {error && !isFetching && (
          <Button mr="auto" onClick={() => refetch()}>
            {t("check.retry")}
          </Button>
        )}
        {question && camera && <Check {...{ question, camera }} onNext={() => refetch()} />}
      </Page>
    </Stack>
  );
}

type Props = { question: CheckQuestion; camera: TaughtCamera; onNext(): void };

function Check({ question, camera, onNext }: Props) {
  const { t } = useTranslation("teach");
  const [figure, setFigure] = useState<number | State | null>(null);
  const marks = useHeads([], (heads) => setFigure(heads.length));
  const answer = api.useMutation("put", `${CAMERA}/checks/{check_id}`, { onSuccess: reload });
  const params = { path: { ...pathOf(camera.camera), check_id: question.id } };
  const picture = { src: question.image, size: question.size_wh };
  return (
    <div className="teach-desk">
      {camera.kind === "bus" ? (
        <Picture {...picture}>
          <Shapes {...question} />
        </Picture>
      ) : (
        <HeadMarker {...picture} marks={marks}>
          <Shapes {...question} />
        </HeadMarker>
      )}
      <Paper withBorder p="md">
        {answer.data ? (
          <Result check={answer.data} {...{ camera, onNext }} />
        ) : (
          <form
            action={() =>
              void (figure !== null && answer.mutate({ params, body: { true: figure } }))
            }
          >
            <Stack>
              {camera.kind === "bus" ? (
                <StateChoice value={figure as State | null} onChange={setFigure} />
              ) : (
                <NumberInput
                  label={t("check.count")}
                  description={t("check.countHint")}
                  value={figure ?? ""}
                  onChange={(value) => setFigure(value === "" ? null : Number(value))}
                  allowDecimal={false}
                  allowNegative={false}
                  hideControls
                  size="md"
                />
              )}
              <Trouble error={answer.error} />
              <Button type="submit" disabled={figure === null} loading={answer.isPending}>
                {t("check.submit")}
              </Button>
              <Button variant="default" onClick={onNext}>
                {t("check.skip")}
              </Button>
            </Stack>
          </form>
        )}
      </Paper>
    </div>
  );
}

function Result({ check, camera, onNext }: Omit<Props, "question"> & { check: SpotCheck }) {
  const { t } = useTranslation("teach");
  const sides = [
    ["you", check.true],
    ["model", check.found],
  ] as const;
  return (
    <Stack>
      <Group role="status" gap="lg">
        {sides.map(([who, value]) => (
          <div key={who}>
            <Text size="sm" c="dimmed">
              {t(`check.${who}`)}
            </Text>
            {typeof value === "number" ? (
              <Figure count={value} state={null} />
            ) : (
              <Figure count={null} state={value} />
            )}
          </div>
        ))}
      </Group>
      <Verdict camera={camera} />
      <Text size="sm">
        <MeasuredError trust={camera.trust} />
      </Text>
      <Button onClick={onNext} autoFocus>
        {t("check.another")}
      </Button>
      <Button component={Link} to={routeOf(camera.camera)} variant="default">
        {t("check.done")}
      </Button>
    </Stack>
  );
}
