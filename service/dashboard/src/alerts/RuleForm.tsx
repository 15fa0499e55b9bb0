// Making or changing a rule.
import { MultiSelect, NativeSelect, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ListedRule, Rule, State, Subject } from "../schema.ts";
import { api, refresh } from "../shell/api.ts";
import { compare, distinct, useDirectory } from "../shell/directory.ts";
import { STATES } from "../shell/Figure.tsx";
import { FormEnd } from "../shell/FormEnd.tsx";
import { randomId } from "../shell/random.ts";
import { scaleOf, shown } from "./conditions.ts";

const FIGURES = ["occupancy", "count", "people_per_m2"] as const;
const SUBJECTS: Subject[] = [...FIGURES, "state", "camera_out", "no_data"];
const NUMBER = { type: "number", min: 0, step: "any" };

function fieldsOf(rule: Rule = { when: "occupancy", over: 0.8 }) {
  const limit = (figure?: number | null) =>
    typeof figure === "number" ? `${shown(figure, rule.when)}` : "";
  return {
    name: rule.name ?? "",
    when: rule.when,
    over: limit(rule.over),
    clear_at: limit(rule.clear_at),
    state: rule.state ?? ("state3" as State),
    zone: rule.zone ?? "",
    // `l` and a location's id, `g` and a group, or nothing.
    where: rule.location ? `l${rule.location}` : rule.group ? `g${rule.group}` : "",
    for_s: `${rule.for_s ?? 60}`,
    clear_s: `${rule.clear_s ?? 60}`,
    receivers: rule.receivers ?? [],
  };
}

function ruleOf({ when, where, ...fields }: ReturnType<typeof fieldsOf>): Rule {
  const isFigure = FIGURES.some((each) => each === when);
  const limit = (text: string) => (isFigure && text ? Number(text) / scaleOf(when) : null);
  return {
    name: fields.name,
    when,
    over: limit(fields.over),
    clear_at: limit(fields.clear_at),
    state: when === "state" ? fields.state : null,
    zone: (when === "count" && fields.zone) || null,
    location: where[0] === "l" ? where.slice(1) : null,
    group: where[0] === "g" ? where.slice(1) : null,
    for_s: Number(fields.for_s),
    clear_s: Number(fields.clear_s),
    receivers: fields.receivers,
  };
}

type Props = { rule?: ListedRule; receivers: Map<string, string>; onClose(): void };

export function RuleForm({ rule, receivers, onClose }: Props) {
  const { t } = useTranslation(["alerts", "shell"]);
  const [id] = useState(() => rule?.id ?? randomId("rule"));
  const directory = useDirectory() ?? [];
  const form = useForm({ initialValues: fieldsOf(rule && { ...rule, name: rule.name ?? id }) });
  const save = api.useMutation("put", "/v1/alerts/rules/{id}", {
    onSuccess: () => refresh("/v1/alerts/rules").then(onClose),
  });

  const { when, over } = form.values;
  const figure = FIGURES.find((each) => each === when);
  const zones = distinct([...directory.flatMap((each) => each.zones), rule?.zone]);
  const groups = distinct([...directory.map((each) => each.group), rule?.group]);
  const names = new Map(directory.map((each) => [each.id, each.name]));
  const locations = distinct([...names.keys(), rule?.location])
    .map((each) => ({ value: `l${each}`, label: names.get(each) ?? each }))
    .sort((a, b) => compare(a.label, b.label));
  const places = [
    { group: t("groups"), items: groups.map((each) => ({ value: `g${each}`, label: each })) },
    { group: t("locations"), items: locations },
  ];
  return (
    <form
      onSubmit={form.onSubmit((fields) =>
        save.mutate({ params: { path: { id } }, body: ruleOf(fields) }),
      )}
    >
      <Stack>
        <TextInput
          label={t("name")}
          required
          maxLength={200}
          data-autofocus
          {...form.getInputProps("name")}
        />
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <NativeSelect
            label={t("when")}
            data={SUBJECTS.map((value) => ({ value, label: t(`subject.${value}`) }))}
            value={when}
            // A limit means something else under another subject.
            onChange={({ target }) =>
              form.setValues({ when: target.value as Subject, over: "", clear_at: "" })
            }
          />
          <NativeSelect
            label={t("where")}
            data={[
              { value: "", label: t("everywhere") },
              ...places.filter((each) => each.items.length),
            ]}
            {...form.getInputProps("where")}
          />
          {figure && (
            <>
              <TextInput
                label={t(`over.${figure}`)}
                required
                {...NUMBER}
                max={figure === "occupancy" ? 500 : undefined}
                {...form.getInputProps("over")}
              />
              <TextInput
                label={t("clearAt")}
                description={t("clearAtHint")}
                inputWrapperOrder={["label", "input", "description"]}
                {...NUMBER}
                max={over}
                {...form.getInputProps("clear_at")}
              />
            </>
          )}
          <TextInput
            label={t("forS")}
            required
            {...NUMBER}
            max={86400}
            {...form.getInputProps("for_s")}
          />
          <TextInput
            label={t("clearS")}
            required
            {...NUMBER}
            max={86400}
            {...form.getInputProps("clear_s")}
          />
          {when === "state" && (
            <NativeSelect
              label={t("state")}
              data={STATES.slice(1).map((value) => ({ value, label: t(`shell:state.${value}`) }))}
              {...form.getInputProps("state")}
            />
          )}
          {when === "count" && zones.length > 0 && (
            <NativeSelect
              label={t("zone")}
              data={[{ value: "", label: t("wholeLocation") }, ...zones]}
              {...form.getInputProps("zone")}
            />
          )}
        </SimpleGrid>
        <MultiSelect
          label={t("tell")}
          description={t("tellHint")}
          maxValues={20}
          hidePickedOptions
          data={[...receivers].map(([value, label]) => ({ value, label }))}
          {...form.getInputProps("receivers")}
        />
        <FormEnd sending={save} onCancel={onClose} />
      </Stack>
    </form>
  );
}
