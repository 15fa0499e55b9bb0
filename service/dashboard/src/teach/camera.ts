// The camera that a route names, and the addresses of what belongs to it.
import { useParams } from "react-router";
import type { KeptFrame, TaughtCamera, TaughtCameraDetail } from "../schema.ts";
import { address, api, refresh } from "../shell/api.ts";
import { tellTrouble } from "../shell/Trouble.tsx";

export const CAMERAS = "/v1/teaching/cameras";
export const CAMERA = `${CAMERAS}/{location_id}/{camera_id}`;
export const JOBS = "/v1/teaching/jobs";

const encoded = (name: string) => name.split("/").map(encodeURIComponent).join("/");

export const routeOf = (name: string, rest = "") => `/teach/${encoded(name)}${rest}`;
export const addressOf = (name: string, rest: string) =>
  address(`${CAMERAS}/${encoded(name)}${rest}`);
export const pictureOf = (frame: KeptFrame) => addressOf(frame.camera, `/kept/${frame.id}/picture`);
export const titleOf = (each: TaughtCamera) =>
  `${each.location_name} · ${each.camera.split("/")[1]}`;
export const isLabelled = (frame: KeptFrame) => frame.people !== null || frame.state !== null;

export function pathOf(name: string) {
  const [location_id = "", camera_id = ""] = name.split("/");
  return { location_id, camera_id };
}

export function useCamera(refetchInterval?: number) {
  const { location_id = "", camera_id = "" } = useParams();
  const params = { path: { location_id, camera_id } };
  const { data, error } = api.useQuery("get", CAMERA, { params }, { refetchInterval });
  // The client's types turn pairs into lists.
  const camera = data as TaughtCameraDetail | undefined;
  return { name: `${location_id}/${camera_id}`, camera, error };
}

export const reload = () => refresh(CAMERAS, CAMERA, JOBS);

/** For a change that is shown by reading everything again. */
export const CHANGE = { onSettled: reload, onError: tellTrouble };
