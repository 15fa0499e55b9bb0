// A camera's shapes over its picture: what does not count is shaded, and an aisle is outlined.
import { useId } from "react";
import type { CheckQuestion } from "../schema.ts";

export function Shapes({ area, ignore, aisle }: CheckQuestion) {
  const mask = useId();
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <mask id={mask}>
        <rect width={1} height={1} fill={area ? "white" : "black"} />
        {area && <polygon points={area.join(" ")} fill="black" />}
        {ignore.map((shape) => (
          <polygon key={shape.join()} points={shape.join(" ")} fill="white" />
        ))}
      </mask>
      <rect width={1} height={1} opacity={0.7} mask={`url(#${mask})`} />
      {aisle && <polygon className="teach-aisle" points={aisle.join(" ")} />}
    </svg>
  );
}
