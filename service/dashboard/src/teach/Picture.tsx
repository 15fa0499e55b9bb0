// A frame as large as the window allows, with things drawn over it.
import "./teach.css";
import type { ComponentProps, CSSProperties } from "react";
import { useTranslation } from "react-i18next";

export type PictureProps = ComponentProps<"div"> & {
  src: string;
  size: [number, number];
  zoom?: number;
};

export function Picture({ src, size: [width, height], zoom = 1, children, ...rest }: PictureProps) {
  const { t } = useTranslation("teach");
  return (
    <div className="teach-window" style={{ "--shape": width / height } as CSSProperties}>
      <div className="teach-picture" style={{ width: `${zoom * 100}%` }} {...rest}>
        <img src={src} alt={t("picture")} draggable={false} />
        {children}
      </div>
    </div>
  );
}
