// The RTSP paths that makers usually use.
type Path = (channel: number, sub: boolean) => string;

export const MAKERS = {
  hikvision: (channel, sub) => `/Streaming/Channels/${channel}0${sub ? 2 : 1}`,
  dahua: (channel, sub) => `/cam/realmonitor?channel=${channel}&subtype=${sub ? 1 : 0}`,
  uniview: (_, sub) => `/media/video${sub ? 2 : 1}`,
  axis: () => "/axis-media/media.amp",
} satisfies Record<string, Path>;

export type Maker = keyof typeof MAKERS;
export type Parts = { maker: Maker; host: string; channel: number; sub: boolean };

export function sourceOf({ maker, host, channel, sub }: Parts): string {
  return host ? `rtsp://${host}${MAKERS[maker](channel, sub)}` : "";
}

export function hasChannels(maker: Maker): boolean {
  return MAKERS[maker](1, false) !== MAKERS[maker](2, false);
}

export function hasSubStream(maker: Maker): boolean {
  return MAKERS[maker](1, false) !== MAKERS[maker](1, true);
}

/** The parts that give just this address, if any do. */
export function partsOf(source: string): Parts | undefined {
  const host = /^rtsp:\/\/([^/@]+)\//.exec(source)?.[1] ?? "";
  const channel = Number(/channel=(\d+)|Channels\/(\d+)0\d$/.exec(source)?.findLast(Boolean) ?? 1);
  return (Object.keys(MAKERS) as Maker[])
    .flatMap((maker) => [false, true].map((sub) => ({ maker, host, channel, sub })))
    .find((parts) => sourceOf(parts) === source);
}
