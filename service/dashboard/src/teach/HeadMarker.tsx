// Marking heads on a picture, by mouse, touch or keyboard.
import { Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { Eraser, Undo2 } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { ARROWS, at, inPicture, type Point } from "../shell/points.ts";
import { Picture, type PictureProps } from "./Picture.tsx";

// How near to a mark, on the screen, a click removes it. A finger is less exact.
const REACH_PX = 8;
const TOUCH_REACH_PX = 13;
const STEP_PX = 4;
const STRIDE_PX = 32;

export function useHeads(start: Point[], onChange?: (heads: Point[]) => void) {
  const [steps, setSteps] = useState<Point[][]>([]);
  const move = (next: Point[][]) => {
    setSteps(next);
    onChange?.(next.at(-1) ?? start);
  };
  return {
    heads: steps.at(-1) ?? start,
    changed: steps.length > 0,
    set: (heads: Point[]) => move([...steps, heads]),
    undo: () => move(steps.slice(0, -1)),
  };
}

type Props = PictureProps & { marks: ReturnType<typeof useHeads> };

export function HeadMarker({ marks, children, ...picture }: Props) {
  const { t } = useTranslation("teach");
  const { heads, set, undo } = marks;
  const [zoom, setZoom] = useState(1);
  const [cursor, setCursor] = useState<Point>([0.5, 0.5]);
  const cursorMark = useRef<HTMLDivElement>(null);
  const help = useId();
  // The button that led here is gone, and the keys should work at once.
  useEffect(() => cursorMark.current?.parentElement?.focus({ preventScroll: true }), []);

  function toggle([x, y]: Point, box: DOMRect, reach: number) {
    const gaps = heads.map((head) =>
      Math.hypot((head[0] - x) * box.width, (head[1] - y) * box.height),
    );
    const least = Math.min(...gaps);
    set(least <= reach ? heads.toSpliced(gaps.indexOf(least), 1) : [...heads, [x, y]]);
  }

  function follow(change: () => void, where: ScrollLogicalPosition) {
    flushSync(change);
    cursorMark.current?.scrollIntoView({ block: where, inline: where });
  }

  function onClick(event: MouseEvent) {
    const box = event.currentTarget.getBoundingClientRect();
    const point = inPicture([
      (event.clientX - box.left) / box.width,
      (event.clientY - box.top) / box.height,
    ]);
    const touched = (event.nativeEvent as PointerEvent).pointerType === "touch";
    setCursor(point);
    toggle(point, box, touched ? TOUCH_REACH_PX : REACH_PX);
  }

  function neighbour(way: 1 | -1): Point {
    const order = (a: Point, b: Point) => way * (a[0] - b[0] || a[1] - b[1]);
    const sorted = heads.toSorted(order);
    return sorted.find((head) => order(head, cursor) > 0) ?? sorted[0] ?? cursor;
  }

  function onKeyDown(event: KeyboardEvent) {
    const box = event.currentTarget.getBoundingClientRect();
    const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (key !== "z") return;
      undo();
    } else if (arrow) {
      const step = event.shiftKey ? STRIDE_PX : STEP_PX;
      const x = cursor[0] + (arrow[0] * step) / box.width;
      const y = cursor[1] + (arrow[1] * step) / box.height;
      follow(() => setCursor(inPicture([x, y])), "nearest");
    } else if (key === "n" || key === "p") {
      follow(() => setCursor(neighbour(key === "n" ? 1 : -1)), "nearest");
    } else if (key === " " || key === "enter") {
      toggle(cursor, box, REACH_PX);
    } else {
      return;
    }
    event.preventDefault();
  }

  const tool = { variant: "default", size: "xs" };
  return (
    <Stack gap="xs">
      <Picture
        {...picture}
        {...{ zoom, onClick, onKeyDown }}
        role="application"
        tabIndex={0}
        aria-label={t("marker.name")}
        aria-describedby={help}
      >
        {children}
        {heads.map((head, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two guesses may share a place
          <div key={index} className="teach-head" style={at(head)} />
        ))}
        <div ref={cursorMark} className="teach-cursor" style={at(cursor)} />
      </Picture>
      <Group gap="xs">
        <SegmentedControl
          size="xs"
          aria-label={t("marker.zoom")}
          value={String(zoom)}
          onChange={(value) => follow(() => setZoom(Number(value)), "center")}
          data={["1", "2", "4"].map((value) => ({ value, label: `${value}×` }))}
        />
        <Button
          {...tool}
          leftSection={<Undo2 size={14} />}
          disabled={!marks.changed}
          onClick={undo}
        >
          {t("marker.undo")}
        </Button>
        <Button
          {...tool}
          leftSection={<Eraser size={14} />}
          disabled={!heads.length}
          onClick={() => set([])}
        >
          {t("marker.clear")}
        </Button>
      </Group>
      <Text id={help} size="xs" c="dimmed">
        {t("marker.help")}
        <Text span inherit visibleFrom="sm">
          {t("marker.keys")}
        </Text>
      </Text>
    </Stack>
  );
}
