// A place to drop a photo, and see its count and heat map.
import { Image, Paper, SegmentedControl } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ImageUp } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { CountReply, Kind } from "../schema.ts";
import { address, call } from "../shell/api.ts";
import { Figure } from "../shell/Figure.tsx";
import { FileDrop } from "../shell/FileDrop.tsx";
import { Page } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";

const KINDS = ["hall", "bus"] as const;

type Request = { photos: File[]; kind: Kind };

export default function PhotoCount() {
  const { t } = useTranslation(["photo", "shell"]);
  const [kind, setKind] = useState<Kind>("hall");
  const { mutate, data, error, isPending, variables } = useMutation({
    mutationFn: async ({ photos: [body, ...others], kind }: Request): Promise<CountReply> => {
      if (!body || others.length) throw new Error(t("oneOnly"));
      const url = address("/v1/count", { kind, heatmap: "true" });
      return (await call(url, { method: "POST", body })).json();
    },
  });

  function choose(kind: Kind) {
    setKind(kind);
    if (variables) mutate({ ...variables, kind });
  }

  const kinds = (
    <SegmentedControl
      aria-label={t("kind")}
      value={kind}
      onChange={choose}
      data={KINDS.map((value) => ({ value, label: t(`shell:kind.${value}`) }))}
    />
  );
  return (
    <Page title={t("title")} about={t("about")} actions={kinds}>
      <FileDrop
        onDrop={(photos) => mutate({ photos, kind })}
        loading={isPending}
        icon={ImageUp}
        label={t("drop")}
        hint={t("limits")}
      />
      <Trouble error={error} />
      <div role="status">
        {data && (
          <Paper withBorder p="md">
            <Figure count={data.count} state={data.state} />
            {data.heatmap && (
              <Image
                src={data.heatmap}
                alt={t("heatmap")}
                radius="md"
                w="auto"
                maw="100%"
                mt="xs"
              />
            )}
          </Paper>
        )}
      </div>
    </Page>
  );
}
