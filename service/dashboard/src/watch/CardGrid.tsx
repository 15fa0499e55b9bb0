// The overview's cards. Only those near the screen are drawn, so thousands cost no more than fifty.
import { useDebouncedCallback, useElementSize, useMergedRef } from "@mantine/hooks";
import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { useLayoutEffect, useRef, useState } from "react";
import { type Listed, LocationCard } from "./LocationCard.tsx";

const LEAST_WIDTH_REM = 16;
const HEIGHT_REM = 10;
const GAP_REM = 0.75;
const HOLD_MS = 5000;

export function CardGrid({ readings, lost }: { readings: Listed[]; lost: boolean }) {
  const { ref: sized, width } = useElementSize<HTMLDivElement>();
  const grid = useRef<HTMLDivElement>(null);
  const ref = useMergedRef(sized, grid);
  const [top, setTop] = useState(0);
  const [held, setHeld] = useState<Map<string, number> | null>(null);
  useLayoutEffect(() => setTop(grid.current?.offsetTop ?? 0));
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const columns = Math.max(1, Math.floor((width / rem + GAP_REM) / (LEAST_WIDTH_REM + GAP_REM)));
  const rows = useWindowVirtualizer({
    count: Math.ceil(readings.length / columns),
    estimateSize: () => HEIGHT_REM * rem,
    gap: GAP_REM * rem,
    scrollMargin: top,
    overscan: 2,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: rows are as high as `rem` makes them
  useLayoutEffect(() => rows.measure(), [rows, rem]);

  // A card must not slip from under the pointer or the keyboard, so the order then holds.
  const hold = () => setHeld((now) => now ?? new Map(readings.map((each, at) => [each.id, at])));
  const place = (each: Listed) => held?.get(each.id) ?? Number.MAX_SAFE_INTEGER;
  const ordered = held ? readings.toSorted((a, b) => place(a) - place(b)) : readings;
  const release = useDebouncedCallback(() => setHeld(null), HOLD_MS);
  const onUse = () => {
    hold();
    release();
  };

  const near = rows.getVirtualItems();
  const [first, last] = [near[0]?.index ?? 0, near.at(-1)?.index ?? -1];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these only notice that it is in use
    <div
      ref={ref}
      onPointerMove={onUse}
      onFocus={onUse}
      style={{
        display: "grid",
        gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
        gridAutoRows: `${HEIGHT_REM}rem`,
        gap: `${GAP_REM}rem`,
        height: rows.getTotalSize(),
        paddingTop: `${first * (HEIGHT_REM + GAP_REM)}rem`,
        overflowAnchor: "none",
      }}
    >
      {ordered.slice(first * columns, (last + 1) * columns).map((each) => (
        <LocationCard key={each.id} reading={each} lost={lost} />
      ))}
    </div>
  );
}
