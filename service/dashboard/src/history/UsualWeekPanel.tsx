// The usual week, as a heat map of weekdays by hours. Each cell holds its figure.
import "./week.css";
import { Badge, Group, Text, VisuallyHidden } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { useTranslation } from "react-i18next";
import type { UsualQuarter, UsualWeek } from "../schema.ts";
import { STATE_COLOURS, STATES } from "../shell/Figure.tsx";
import { Panel } from "../shell/Page.tsx";
import { useTimes } from "../shell/times.ts";
import { sum } from "./curves.ts";

const DAYS = [0, 1, 2, 3, 4, 5, 6];
const BLUES = ["#e7f5ff", "#c5e4ff", "#94cdfb", "#5cb0f5", "#1a6fbd", "#124c85"];
const FIRST_DARK = 4;
// Fuller states have more dots, for those who cannot tell the colours apart.
const dots = (level: number) => "●".repeat(level) || "○";

export function UsualWeekPanel({ week }: { week: UsualWeek | undefined }) {
  const { t } = useTranslation(["history", "shell"]);
  if (!week) return null;
  const byState = week.quarters.some((each) => each.state);
  return (
    <Panel title={t("usualWeek")} about={t(byState ? "usualStates" : "usualCounts")}>
      {week.quarters.length ? (
        <HeatMap quarters={week.quarters} byState={byState} />
      ) : (
        <Text c="dimmed">{t("noUsual")}</Text>
      )}
      {byState && (
        <Group gap="xs">
          {STATES.map((state, level) => (
            <Badge key={state} {...STATE_COLOURS[state]}>
              {dots(level)} {t(`shell:state.${state}`)}
            </Badge>
          ))}
        </Group>
      )}
    </Panel>
  );
}

function HeatMap({ quarters, byState }: { quarters: UsualQuarter[]; byState: boolean }) {
  const { t } = useTranslation(["history", "shell"]);
  const times = useTimes();
  const wide = useMediaQuery("(width >= 48em)", true, { getInitialValueInEffect: false });
  const hourOf = (each: UsualQuarter) => each.time.slice(0, 2);
  const figureOf = ({ state, count }: UsualQuarter) =>
    byState ? (state ? STATES.indexOf(state) : []) : (count ?? []);
  const cells = new Map<string, number>();
  for (const [key, group] of Map.groupBy(quarters, (each) => `${each.weekday} ${hourOf(each)}`)) {
    const figures = group.flatMap(figureOf);
    if (figures.length) cells.set(key, Math.round(sum(figures) / figures.length));
  }
  const most = Math.max(1, ...cells.values());

  function cell(key: string) {
    const figure = cells.get(key);
    if (figure === undefined) {
      return (
        <td key={key} className="blank">
          <VisuallyHidden>{t("shell:status.no_data")}</VisuallyHidden>
        </td>
      );
    }
    const state = byState && STATES[figure];
    const shade = Math.round((figure / most) * (BLUES.length - 1));
    const { bg, c } = state
      ? STATE_COLOURS[state]
      : { bg: BLUES[shade], c: shade >= FIRST_DARK ? "white" : "black" };
    return (
      <td key={key} style={{ background: bg, color: c }}>
        {state ? (
          <span role="img" aria-label={t(`shell:state.${state}`)} style={{ fontSize: "0.7em" }}>
            {dots(figure)}
          </span>
        ) : (
          figure
        )}
      </td>
    );
  }

  const days = DAYS.map((day) => ({ key: `${day}`, title: times.weekday(day) }));
  const known = [...new Set(quarters.map(hourOf))].sort();
  const hours = known.map((key) => ({ key, title: known.length > 16 && wide ? key : `${key}:00` }));
  const [rows, columns] = wide ? [days, hours] : [hours, days];
  return (
    <table className="week" aria-label={t("usualWeek")}>
      <thead>
        <tr>
          <th>
            <VisuallyHidden>{t("time")}</VisuallyHidden>
          </th>
          {columns.map(({ key, title }) => (
            <th key={key} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.key}>
            <th scope="row">{row.title}</th>
            {columns.map(({ key }) => cell(wide ? `${row.key} ${key}` : `${key} ${row.key}`))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
