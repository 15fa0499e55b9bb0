// What a location is.
import { Checkbox, NativeSelect, Radio, SimpleGrid, Stack } from "@mantine/core";
import { useId } from "react";
import { useTranslation } from "react-i18next";
import type { Kind, Location } from "../schema.ts";
import { api } from "../shell/api.ts";
import { distinct } from "../shell/directory.ts";
import { Panel } from "../shell/Page.tsx";
import { Amount, AS_ID, Words } from "./fields.tsx";

export type Editing = {
  fields: Location;
  set(changes: Partial<Location>): void;
  readOnly: boolean;
};
type Props = Editing & { id: string; setId?: (id: string) => void };

function idFor(name: string | null | undefined): string {
  const words = name?.toLowerCase().match(/[\p{L}\p{Nd}]+/gu) ?? [];
  return words.join("-").slice(0, 64);
}

export function LocationFields({ id, setId, fields, set, readOnly }: Props) {
  const { t } = useTranslation(["setup", "shell"]);
  const others = api.useQuery("get", "/v1/site/locations").data ?? [];
  const lists = useId();
  const words = (key: "group" | "pool" | "address" | "route" | "vehicle_id") => ({
    label: t(`field.${key}`),
    description: t(`hint.${key}`),
    value: fields[key],
    onChange: (value: string | null) => set({ [key]: value }),
    list: lists + key,
    readOnly,
  });
  const amount = (key: "capacity" | "area_m2") => ({
    label: t(`field.${key}`),
    description: t(`hint.${key}`),
    value: fields[key],
    onChange: (value: number | null) => set({ [key]: value }),
    readOnly,
  });
  return (
    <Panel title={t("location")}>
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} verticalSpacing="sm">
        <Words
          label={t("field.name")}
          value={fields.name}
          readOnly={readOnly}
          onChange={(name) => {
            if (id === idFor(fields.name)) setId?.(idFor(name));
            set({ name });
          }}
        />
        <Words
          label={t("field.id")}
          description={t("hint.id")}
          error={setId && others.some((each) => each.id === id) && t("idTaken")}
          value={id}
          onChange={(typed) => setId?.(typed ?? "")}
          readOnly={!setId}
          title={t("idForm")}
          {...AS_ID}
        />
        <NativeSelect
          label={t("field.kind")}
          value={fields.kind}
          disabled={readOnly}
          onChange={(event) => set({ kind: event.target.value as Kind })}
          data={(["hall", "bus"] as const).map((value) => ({
            value,
            label: t(`shell:kind.${value}`),
          }))}
        />
        {fields.kind === "hall" ? (
          <>
            <Amount {...amount("capacity")} min={1} step={1} />
            <Amount {...amount("area_m2")} min={0.01} />
            <Words {...words("address")} />
          </>
        ) : (
          <>
            <Words {...words("route")} />
            <Words {...words("vehicle_id")} placeholder={id} />
          </>
        )}
        <Words {...words("group")} />
        <Words {...words("pool")} />
      </SimpleGrid>
      <Checkbox
        label={t("field.public")}
        description={t("hint.public")}
        checked={!!fields.public}
        disabled={readOnly}
        onChange={(event) => set({ public: event.target.checked })}
      />
      {(["group", "pool", "route"] as const).map((key) => (
        <datalist key={key} id={lists + key}>
          {distinct(others.map((each) => each[key])).map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      ))}
    </Panel>
  );
}

/** Neither is chosen at first, as either guess could be a wrong number. */
export function Combine({ fields, set, readOnly }: Editing) {
  const { t } = useTranslation("setup");
  return (
    <Panel title={t("combine.title")}>
      <Radio.Group
        label={t("combine.question")}
        value={fields.combine ?? null}
        onChange={(combine) => set({ combine: combine as Location["combine"] })}
      >
        <Stack gap="xs" mt="xs">
          {(["sum", "max"] as const).map((way) => (
            <Radio
              key={way}
              value={way}
              required
              disabled={readOnly}
              label={t(`combine.${way}`)}
              description={t(`combine.${way}Hint`)}
            />
          ))}
        </Stack>
      </Radio.Group>
    </Panel>
  );
}
