// A camera's picture, asked for again and again, and what stands in for it.
import "./setup.css";
import { Center, Loader, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { VideoOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { PictureReply, View } from "../schema.ts";
import { client } from "../shell/api.ts";
import { Sentence } from "../shell/Sentence.tsx";
import { Trouble } from "../shell/Trouble.tsx";

const PICTURE = "/v1/locations/{location_id}/cameras/{camera_id}/picture";
const EVERY_MS = 1000;
// Longer than the search for a worker. A server that hangs must not leave a picture on show.
const TIMEOUT_MS = 15_000;

type Wish = { location_id: string; camera_id: string; heatmap?: boolean; view?: View };

export function usePicture({ heatmap, view, ...path }: Wish) {
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["picture", path, heatmap, view],
    async queryFn() {
      const query = { heatmap, side_px: 1024 };
      const asked = { params: { path, query }, signal: AbortSignal.timeout(TIMEOUT_MS) };
      const reply = view
        ? client.POST(PICTURE, { ...asked, body: view })
        : client.GET(PICTURE, asked);
      return { ...((await reply).data as PictureReply), view };
    },
    refetchInterval: EVERY_MS,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
  return { ...(error ? {} : data), error, outdated: isPlaceholderData };
}

export function NoPicture({ cause, error }: { cause?: string | null; error: unknown }) {
  const { t } = useTranslation(["setup", "shell"]);
  return (
    <Center className="no-picture" p="md">
      <Trouble error={error} />
      {cause && (
        <Stack align="center" gap={4} ta="center" maw="30rem">
          <VideoOff size={32} strokeWidth={1.5} />
          <Text fw={600}>{t("picture.none")}</Text>
          <Text size="sm">
            <Sentence text={cause} />
          </Text>
        </Stack>
      )}
      {!cause && !error && <Loader role="progressbar" aria-label={t("shell:loading")} />}
    </Center>
  );
}
