// The picture with its heads and shapes, and the handles that move one by pointer or keyboard.
import { Move } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, useEffect, useId, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Picture } from "../../schema.ts";
import { ARROWS, at, inPicture, type Point } from "../../shell/points.ts";
import { DEFAULT_AISLE, isCounted, type Shape } from "./drawing.ts";
import { edges, isSound, middle, shifted } from "./geometry.ts";

type Props = {
  picture: Picture;
  shapes: Shape[];
  /** The one that has handles. */
  chosen?: Shape;
  corner: number | null;
  defaultAisle: boolean;
  labelOf(shape: Shape): string;
  onChoose(shape: Shape): void;
  onCorner(index: number | null): void;
  /** `goesOn` is true after the first step of a drag, so that it is undone as one. */
  onChange(corners: Point[], goesOn?: boolean): void;
};
/** With no corner, the whole shape is moved. */
type Drag = { corners: Point[]; corner: number | null; from: Point; begun: boolean };

function moved(corners: Point[], corner: number | null, by: Point): Point[] {
  if (corner === null) return shifted(corners, by);
  const [x, y] = corners[corner] as Point;
  return corners.with(corner, inPicture([x + by[0], y + by[1]]));
}

export function Canvas(props: Props) {
  const { picture, shapes, chosen, corner, labelOf, onChoose, onCorner } = props;
  const { t } = useTranslation("setup");
  const frame = useRef<HTMLDivElement>(null);
  const drag = useRef<Drag>(null);
  const help = useId();
  const corners = chosen?.corners ?? [];
  const [width, height] = picture.size_wh;

  // On a phone, this also brings the picture into view.
  const chosenKey = chosen?.key;
  useEffect(() => {
    if (chosenKey !== undefined) frame.current?.querySelector<HTMLElement>(".whole")?.focus();
  }, [chosenKey]);

  // A corner that is added or removed hands the focus on.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the same index may be a new button
  useEffect(() => {
    frame.current
      ?.querySelector<HTMLElement>(`[data-corner="${corner}"]`)
      ?.focus({ preventScroll: true });
  }, [corner, corners.length]);

  function change(next: Point[], goesOn = false): boolean {
    if (!isSound(next)) return false;
    props.onChange(next, goesOn);
    return true;
  }

  function under({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = (frame.current as HTMLElement).getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  function grab(event: PointerEvent, corners: Point[], corner: number | null, begun = false) {
    if (event.button !== 0 || !event.isPrimary) return;
    frame.current?.setPointerCapture(event.pointerId);
    drag.current = { corners, corner, from: under(event), begun };
    onCorner(corner);
  }

  function follow(event: PointerEvent) {
    if (!drag.current || !event.isPrimary) return;
    const { corners, corner, from, begun } = drag.current;
    const [x, y] = under(event);
    if (change(moved(corners, corner, [x - from[0], y - from[1]]), begun))
      drag.current.begun = true;
  }

  function press(event: KeyboardEvent, corner: number | null) {
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? 0.05 : 0.01];
    if (arrow) {
      event.preventDefault();
      change(moved(corners, corner, [arrow[0] * step, arrow[1] * step]), event.repeat);
    } else if (corner !== null && ["Delete", "Backspace"].includes(event.key)) {
      if (change(corners.toSpliced(corner, 1))) onCorner(Math.max(corner - 1, 0));
    }
  }

  function split(index: number, point: Point): Point[] | undefined {
    const next = corners.toSpliced(index + 1, 0, point);
    if (!change(next)) return;
    onCorner(index + 1);
    return next;
  }

  const area = shapes.find((each) => each.role === "area");
  return (
    <div>
      <div className="easel">
        <div
          ref={frame}
          className="canvas"
          style={{ aspectRatio: width / height, maxWidth: `${(56 * width) / height}vh` }}
          onPointerMove={follow}
          onLostPointerCapture={({ target }) => {
            if (target === frame.current) drag.current = null;
          }}
        >
          <img src={picture.image} alt={t("shapes.alt")} draggable={false} />
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
            {area && <path className="outside" d={`M0 0H1V1H0Z M${area.corners.join(" ")}Z`} />}
            {props.defaultAisle && (
              <polygon data-role="aisle" className="assumed" points={DEFAULT_AISLE.join(" ")} />
            )}
            {shapes
              .toSorted((a, b) => Number(b.role === "area") - Number(a.role === "area"))
              .map((shape) => (
                <polygon
                  key={shape.key}
                  data-role={shape.role}
                  data-chosen={shape === chosen}
                  points={shape.corners.join(" ")}
                  onPointerDown={(event) => {
                    onChoose(shape);
                    // A finger on a shape scrolls the page. It moves the shape by its handle.
                    if (shape === chosen && event.pointerType !== "touch")
                      grab(event, corners, null);
                  }}
                />
              ))}
          </svg>
          {shapes.map((shape) => {
            const first = shape.corners.reduce((a, b) => (b[0] + b[1] < a[0] + a[1] ? b : a));
            return (
              <span key={shape.key} className="tag" data-role={shape.role} style={at(first)}>
                {labelOf(shape)}
              </span>
            );
          })}
          {picture.heads_xy.map((head, index) => (
            <i
              // biome-ignore lint/suspicious/noArrayIndexKey: heads have no identity between frames
              key={index}
              className="head"
              data-counted={isCounted(shapes, head)}
              style={at(head)}
            />
          ))}
          {chosen && (
            <fieldset aria-label={labelOf(chosen)} aria-describedby={help} data-role={chosen.role}>
              <button
                type="button"
                className="handle whole"
                style={at(middle(corners))}
                aria-label={t("shapes.move")}
                onPointerDown={(event) => grab(event, corners, null)}
                onKeyDown={(event) => press(event, null)}
              >
                <Move size={16} />
              </button>
              {edges(corners).flatMap(([start, end], index) => [
                <button
                  // biome-ignore lint/suspicious/noArrayIndexKey: a corner is known by its number
                  key={`corner ${index}`}
                  type="button"
                  className="handle corner"
                  style={at(start)}
                  data-corner={index}
                  aria-current={index === corner}
                  aria-label={t("shapes.corner", {
                    number: index + 1,
                    x: Math.round(start[0] * 100),
                    y: Math.round(start[1] * 100),
                  })}
                  onFocus={() => onCorner(index)}
                  onPointerDown={(event) => grab(event, corners, index)}
                  onKeyDown={(event) => press(event, index)}
                />,
                <button
                  // biome-ignore lint/suspicious/noArrayIndexKey: as above
                  key={`edge ${index}`}
                  type="button"
                  className="handle between"
                  style={at(middle([start, end]))}
                  aria-label={t("shapes.split", { number: index + 1 })}
                  onMouseDown={(event) => event.preventDefault()}
                  onPointerDown={(event) => {
                    const next = event.button === 0 && split(index, middle([start, end]));
                    if (next) grab(event, next, index + 1, true);
                  }}
                  // Only a click by the keyboard has no count.
                  onClick={(event) => event.detail === 0 && split(index, middle([start, end]))}
                />,
              ])}
            </fieldset>
          )}
        </div>
      </div>
      <p id={help} className="help">
        {chosen && t("shapes.help")}
      </p>
    </div>
  );
}
