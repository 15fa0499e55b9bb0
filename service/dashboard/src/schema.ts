// Written by `npm run types`, from the API's OpenAPI document.

export type Kind = "hall" | "bus";
export type Status = "live" | "partial" | "no_data";
export type State = "state0" | "state1" | "state2" | "state3";
export type Step = "1m" | "5m" | "15m" | "30m" | "1h" | "1d" | "1w" | "1mo";
/**
 * @maxItems 200
 */
export type Corners = [number, number][];
export type Owner = "file" | "api";
export type Subject = "count" | "occupancy" | "people_per_m2" | "state" | "camera_out" | "no_data";
export type EventType = "alert.started" | "alert.cleared" | "alert.test";
export type Language = "en" | "zh";
export type Role = "anonymous" | "viewer" | "camera" | "relay" | "admin";

export interface Paths {
  "/v1/locations": {
    get: {
      parameters: {
        query?: {
          /**
           * `brief` leaves out what changes with every frame, so its ETag holds.
           *
           * @default "full"
           */
          view?: "full" | "brief";
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Locations;
          };
        };
      };
    };
  };
  "/v1/locations/{location_id}": {
    get: {
      parameters: {
        path: {
          location_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Reading;
          };
        };
      };
    };
  };
  "/v1/directory": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": DirectoryEntry[];
          };
        };
      };
    };
  };
  "/v1/board": {
    get: {
      parameters: {
        query?: {
          /**
           * Only this group's locations.
           */
          group?: string | null;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Board;
          };
        };
      };
    };
  };
  "/v1/history": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": Histories;
          };
        };
      };
    };
  };
  "/v1/locations/{location_id}/history": {
    get: {
      parameters: {
        path: {
          location_id: string;
        };
        query?: {
          /**
           * A zone's figures, not the whole location's.
           *
           * @default ""
           */
          zone?: string;
          /**
           * By default a day before `end`. With no offset, on the location's clock.
           */
          start?: string | null;
          /**
           * Not included. By default, now.
           */
          end?: string | null;
          /**
           * By default, one that suits the range.
           */
          step?: Step | null;
          /**
           * @default "json"
           */
          format?: "json" | "csv";
        };
      };
      responses: {
        200: {
          content: {
            "application/json": History;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          location_id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/locations/{location_id}/usual": {
    get: {
      parameters: {
        path: {
          location_id: string;
        };
        query?: {
          /**
           * A zone's figures, not the whole location's.
           *
           * @default ""
           */
          zone?: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": UsualWeek;
          };
        };
      };
    };
  };
  "/v1/routes/{route}/history": {
    get: {
      parameters: {
        path: {
          route: string;
        };
        query?: {
          /**
           * By default, its buses' own.
           */
          timezone?: string | null;
          /**
           * By default a day before `end`. With no offset, on the location's clock.
           */
          start?: string | null;
          /**
           * Not included. By default, now.
           */
          end?: string | null;
          /**
           * By default, one that suits the range.
           */
          step?: Step | null;
          /**
           * @default "json"
           */
          format?: "json" | "csv";
        };
      };
      responses: {
        200: {
          content: {
            "application/json": History;
          };
        };
      };
    };
  };
  "/v1/routes/{route}/usual": {
    get: {
      parameters: {
        path: {
          route: string;
        };
        query?: {
          /**
           * By default, its buses' own.
           */
          timezone?: string | null;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": UsualWeek;
          };
        };
      };
    };
  };
  "/v1/gtfs-rt/vehicle-positions": {
    get: {
      parameters: {
        query?: {
          /**
           * `false` gives the occupancy alone, even if there is an upstream.
           *
           * @default true
           */
          merged?: boolean;
        };
      };
      responses: {
        200: {
          content: {
            "application/x-protobuf": string;
          };
        };
      };
    };
  };
  "/v1/locations/{location_id}/duty": {
    patch: {
      parameters: {
        path: {
          location_id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": DutyChange;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Reading;
          };
        };
      };
    };
  };
  "/v1/count": {
    post: {
      parameters: {
        query?: {
          /**
           * By default the camera's, or `hall`.
           */
          kind?: Kind | null;
          /**
           * `LOCATION/CAMERA`: apply that camera's shapes and model.
           */
          camera?: string | null;
          /**
           * Also return the heat map.
           *
           * @default false
           */
          heatmap?: boolean;
        };
      };
      requestBody: {
        content: {
          "multipart/form-data": {
            image: string;
          };
          "image/*": string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": CountReply;
          };
        };
      };
    };
  };
  "/v1/locations/{location_id}/cameras/{camera_id}/frames": {
    post: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
        query?: {
          /**
           * When the frame was taken (RFC 3339). By default, on its arrival.
           */
          taken_at?: string | null;
        };
      };
      requestBody: {
        content: {
          "multipart/form-data": {
            image: string;
          };
          "image/*": string;
        };
      };
      responses: {
        202: {
          content?: never;
        };
      };
    };
  };
  "/v1/locations/{location_id}/cameras/{camera_id}/fault": {
    post: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": Fault;
        };
      };
      responses: {
        202: {
          content?: never;
        };
      };
    };
  };
  "/v1/locations/{location_id}/cameras/{camera_id}/aim": {
    delete: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/locations/{location_id}/cameras/{camera_id}/picture": {
    get: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
        query?: {
          /**
           * Draw the heat map over the picture.
           *
           * @default false
           */
          heatmap?: boolean;
          /**
           * The longer side, at most.
           *
           * @default 1280
           */
          side_px?: number;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": PictureReply;
          };
        };
      };
    };
    post: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
        query?: {
          /**
           * Draw the heat map over the picture.
           *
           * @default false
           */
          heatmap?: boolean;
          /**
           * The longer side, at most.
           *
           * @default 1280
           */
          side_px?: number;
        };
      };
      requestBody: {
        content: {
          "application/json": View;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": PictureReply;
          };
        };
      };
    };
  };
  "/v1/site/locations": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": ListedLocation[];
          };
        };
      };
    };
  };
  "/v1/site/locations/{location_id}": {
    get: {
      parameters: {
        path: {
          location_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": LocationSettings;
          };
        };
      };
    };
    put: {
      parameters: {
        path: {
          location_id: string;
        };
        header?: {
          /**
           * The ETag that was read, or `*` for any.
           */
          "if-match"?: string | null;
          /**
           * `*`: only if it is new.
           */
          "if-none-match"?: string | null;
        };
      };
      requestBody: {
        content: {
          "application/json": Location;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": LocationSettings;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          location_id: string;
        };
        header?: {
          /**
           * The ETag that was read, or `*` for any.
           */
          "if-match"?: string | null;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/site/trial": {
    post: {
      parameters: { query?: never };
      requestBody: {
        content: {
          "application/json": CameraTrial;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": PictureReply;
          };
        };
      };
    };
  };
  "/v1/site/cameras.csv": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content?: never;
        };
      };
    };
    post: {
      parameters: {
        query?: {
          /**
           * Only say what would change.
           *
           * @default false
           */
          preview?: boolean;
          /**
           * If not UTF-8, UTF-16 or GB18030.
           */
          encoding?: string | null;
        };
        header?: {
          /**
           * The preview's `etag`.
           */
          "if-match"?: string | null;
        };
      };
      requestBody: {
        content: {
          "text/csv": string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": ImportReport;
          };
        };
      };
    };
  };
  "/v1/site/site.yaml": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content?: never;
        };
      };
    };
  };
  "/v1/models": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": ListedModel[];
          };
        };
      };
    };
  };
  "/v1/models/{name}": {
    put: {
      parameters: {
        path: {
          name: string;
        };
      };
      requestBody: {
        content: {
          "application/octet-stream": string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": ListedModel;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          name: string;
        };
        query?: {
          /**
           * Even if cameras name it; they lose data.
           *
           * @default false
           */
          force?: boolean;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/alerts": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": Alert[];
          };
        };
      };
    };
  };
  "/v1/alerts/events": {
    get: {
      parameters: {
        query?: {
          /**
           * @default 100
           */
          limit?: number;
          /**
           * An entry's `cursor`.
           */
          before?: string | null;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": ListedEvent[];
          };
        };
      };
    };
  };
  "/v1/alerts/deliveries": {
    get: {
      parameters: {
        query?: {
          /**
           * @default 100
           */
          limit?: number;
          /**
           * An entry's `cursor`.
           */
          before?: string | null;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": ListedAttempt[];
          };
        };
      };
    };
  };
  "/v1/alerts/rules": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": ListedRule[];
          };
        };
      };
    };
  };
  "/v1/alerts/rules/{id}": {
    put: {
      parameters: {
        path: {
          id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": Rule;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": ListedRule;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/alerts/receivers": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": ListedReceiver[];
          };
        };
      };
    };
  };
  "/v1/alerts/receivers/{id}": {
    put: {
      parameters: {
        path: {
          id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": Receiver;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": ListedReceiver;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/alerts/receivers/{id}/test": {
    post: {
      parameters: {
        path: {
          id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Attempt;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": TaughtCameras;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}": {
    get: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": TaughtCameraDetail;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/checks": {
    post: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        201: {
          content: {
            "application/json": CheckQuestion;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/checks/{check_id}": {
    put: {
      parameters: {
        path: {
          check_id: string;
          location_id: string;
          camera_id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": CheckAnswer;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": SpotCheck;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          check_id: string;
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/keeping": {
    put: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": KeepingPlan;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Keeping;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/kept": {
    post: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        201: {
          content: {
            "application/json": KeptFrame;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": DeletedFrames;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/kept.zip": {
    get: {
      parameters: {
        path: {
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/zip": unknown;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/kept/{frame_id}": {
    delete: {
      parameters: {
        path: {
          frame_id: string;
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": DeletedFrames;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/kept/{frame_id}/picture": {
    get: {
      parameters: {
        path: {
          frame_id: string;
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "image/jpeg": unknown;
          };
        };
      };
    };
  };
  "/v1/teaching/cameras/{location_id}/{camera_id}/kept/{frame_id}/label": {
    get: {
      parameters: {
        path: {
          frame_id: string;
          location_id: string;
          camera_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Marks;
          };
        };
      };
    };
    put: {
      parameters: {
        path: {
          frame_id: string;
          location_id: string;
          camera_id: string;
        };
      };
      requestBody: {
        content: {
          "application/json": Label;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": KeptFrame;
          };
        };
      };
    };
  };
  "/v1/teaching/jobs": {
    get: {
      parameters: {
        query?: {
          /**
           * Only those of LOCATION/CAMERA.
           */
          camera?: string | null;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Job[];
          };
        };
      };
    };
    post: {
      parameters: { query?: never };
      requestBody: {
        content: {
          "application/json": Lesson;
        };
      };
      responses: {
        202: {
          content: {
            "application/json": Job;
          };
        };
      };
    };
  };
  "/v1/teaching/jobs/{job_id}": {
    get: {
      parameters: {
        path: {
          job_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Job;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          job_id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/teaching/jobs/{job_id}/cancel": {
    post: {
      parameters: {
        path: {
          job_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Job;
          };
        };
      };
    };
  };
  "/v1/teaching/jobs/{job_id}/switch": {
    put: {
      parameters: {
        path: {
          job_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Switched;
          };
        };
      };
    };
    delete: {
      parameters: {
        path: {
          job_id: string;
        };
      };
      responses: {
        200: {
          content: {
            "application/json": Switched;
          };
        };
      };
    };
  };
  "/v1/session": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": Session;
          };
        };
      };
    };
    post: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": Session;
          };
        };
      };
    };
    delete: {
      parameters: { query?: never };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/v1/tokens": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": ListedToken[];
          };
        };
      };
    };
    post: {
      parameters: { query?: never };
      requestBody: {
        content: {
          "application/json": Grant;
        };
      };
      responses: {
        201: {
          content: {
            "application/json": NewToken;
          };
        };
      };
    };
  };
  "/v1/tokens/{id}": {
    delete: {
      parameters: {
        path: {
          id: string;
        };
      };
      responses: {
        204: {
          content?: never;
        };
      };
    };
  };
  "/metrics": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "text/plain; version=0.0.4; charset=utf-8": string;
          };
        };
      };
    };
  };
  "/healthz": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": {
              [k: string]: string;
            };
          };
        };
      };
    };
  };
  "/readyz": {
    get: {
      parameters: { query?: never };
      responses: {
        200: {
          content: {
            "application/json": {
              [k: string]: string;
            };
          };
        };
      };
    };
  };
}
export interface Locations {
  locations: Reading[] | BriefReading[];
}
/**
 * How crowded a location is. With `no_data`, every figure is null.
 */
export interface Reading {
  id: string;
  name: string;
  kind: Kind;
  /**
   * `partial`: some cameras are out, so the count is a lower bound.
   *
   * @default "no_data"
   */
  status: Status;
  open: boolean;
  /**
   * People, as a steady whole number.
   */
  count: number | null;
  /**
   * People, with the fraction.
   */
  estimate: number | null;
  /**
   * A hall's count over its capacity.
   */
  occupancy: number | null;
  people_per_m2: number | null;
  /**
   * A bus's crowding; null for a hall.
   */
  state: State | null;
  /**
   * A bus's id in GTFS-Realtime.
   */
  vehicle_id: string | null;
  route: string | null;
  /**
   * If false, a bus's figures are null and `open` is false.
   */
  in_service: boolean | null;
  /**
   * When the newest frame was taken.
   */
  observed_at: string | null;
  /**
   * Seconds since then, on being sent.
   */
  age_s: number | null;
  /**
   * @default {}
   */
  zones: {
    [k: string]: ZoneReading;
  };
  /**
   * @default []
   */
  cameras: CameraReading[];
}
export interface ZoneReading {
  count: number | null;
  estimate: number | null;
}
export interface CameraReading {
  id: string;
  /**
   * @default "no_data"
   */
  status: "live" | "no_data";
  /**
   * What is wrong, and what to do about it.
   */
  reason: string | null;
  count: number | null;
  /**
   * Frames analysed a second, lately.
   *
   * @default 0
   */
  fps: number;
  /**
   * A running total, since its worker took it.
   *
   * @default 0
   */
  frames_analysed: number;
}
export interface BriefReading {
  id: string;
  name: string;
  kind: Kind;
  /**
   * `partial`: some cameras are out, so the count is a lower bound.
   *
   * @default "no_data"
   */
  status: Status;
  open: boolean;
  /**
   * People, as a steady whole number.
   */
  count: number | null;
  /**
   * A hall's count over its capacity.
   */
  occupancy: number | null;
  people_per_m2: number | null;
  /**
   * A bus's crowding; null for a hall.
   */
  state: State | null;
  /**
   * A bus's id in GTFS-Realtime.
   */
  vehicle_id: string | null;
  route: string | null;
  /**
   * If false, a bus's figures are null and `open` is false.
   */
  in_service: boolean | null;
  zones: {
    [k: string]: BriefZoneReading;
  };
  cameras: BriefCameraReading[];
}
export interface BriefZoneReading {
  count: number | null;
}
export interface BriefCameraReading {
  id: string;
  /**
   * @default "no_data"
   */
  status: "live" | "no_data";
  /**
   * What is wrong, and what to do about it.
   */
  reason: string | null;
}
export interface DirectoryEntry {
  id: string;
  name: string;
  kind: Kind;
  group: string | null;
  address: string | null;
  public: boolean;
  capacity: number | null;
  area_m2: number | null;
  /**
   * Null for the server's own.
   */
  timezone: string | null;
  zones: string[];
  /**
   * Its cameras whose frames are pushed.
   */
  pushed: string[];
}
export interface Board {
  /**
   * The hall to go to. Never one that is closed, about to close, or not `live`.
   */
  emptiest: string | null;
  locations: Notice[];
}
/**
 * What the public is told of a location. While it is closed, its figures are null.
 */
export interface Notice {
  id: string;
  name: string;
  kind: Kind;
  address: string | null;
  route: string | null;
  status: Status;
  open: boolean;
  /**
   * It closes within 15 minutes.
   */
  closing_soon: boolean;
  count: number | null;
  occupancy: number | null;
  people_per_m2: number | null;
  state: State | null;
  hours_today: string[];
  /**
   * Of each weekday, from Monday.
   */
  hours: string[][];
  /**
   * When a hall is usually quiet, if that is known.
   */
  quiet_today: string[];
}
export interface Histories {
  locations: ListedPlace[];
  /**
   * The buses that have run each.
   */
  routes: {
    [k: string]: string[];
  };
}
export interface ListedPlace {
  name: string;
  kind?: Kind | null;
  timezone?: string | null;
  id: string;
  /**
   * Whether the site no longer has it.
   */
  removed: boolean;
}
export interface History {
  id: string;
  name: string;
  zone: string | null;
  zones: string[];
  /**
   * Null for the server's own.
   */
  timezone: string | null;
  start: string;
  end: string;
  step: Step;
  points: Point[];
}
/**
 * An interval. Its own figures are of the time when it was open and every camera was live.
 */
export interface Point {
  mean: number | null;
  least: number | null;
  most: number | null;
  /**
   * The share of the interval behind these. For a route, the mean buses.
   */
  coverage: number;
  /**
   * Seconds in state0 to state3.
   */
  states_s: number[] | null;
  /**
   * When it begins: RFC 3339, on the location's clock.
   */
  time: string;
  /**
   * The share spent closed or out of service.
   */
  closed: number;
  /**
   * The time with a camera out: lower bounds.
   */
  partial: Summary | null;
}
export interface Summary {
  mean: number | null;
  least: number | null;
  most: number | null;
  /**
   * The share of the interval behind these. For a route, the mean buses.
   */
  coverage: number;
  /**
   * Seconds in state0 to state3.
   */
  states_s: number[] | null;
}
export interface UsualWeek {
  id: string;
  name: string;
  zone: string | null;
  zones: string[];
  /**
   * Null for the server's own.
   */
  timezone: string | null;
  start: string;
  end: string;
  quarters: UsualQuarter[];
}
export interface UsualQuarter {
  /**
   * Monday is 0.
   */
  weekday: number;
  /**
   * When it begins, on the location's clock.
   */
  time: string;
  count: number | null;
  state: State | null;
  /**
   * How many of the last eight it rests on.
   */
  weeks: number;
  /**
   * Whether it is in the emptiest fourth of its weekday.
   */
  quiet: boolean;
}
/**
 * What is left out stays as it is.
 */
export interface DutyChange {
  /**
   * Null goes back to the site's route.
   */
  route?: string | null;
  /**
   * @default true
   */
  in_service?: boolean;
}
export interface CountReply {
  /**
   * Null if the model counts no heads.
   */
  count: number | null;
  estimate: number | null;
  /**
   * The share of the picture that shows people's bodies.
   */
  cover: number | null;
  /**
   * A bus's crowding; null for a hall.
   */
  state: State | null;
  /**
   * The share of a bus's aisle that is taken.
   */
  aisle: number | null;
  /**
   * Of state0 to state3, from a model with a `state` output.
   */
  probabilities: number[] | null;
  zones: {
    [k: string]: ZoneReading;
  };
  model: string;
  /**
   * If asked for, and heads are counted: the heat map, as a JPEG `data:` URL.
   */
  heatmap?: string | null;
}
export interface Fault {
  reason: string;
}
export interface PictureReply {
  picture: Picture | null;
  /**
   * Why there is no picture.
   */
  cause: string | null;
}
export interface Picture {
  size_wh: [number, number];
  taken_at: string;
  /**
   * Of this frame alone, within the shapes, and the model's name.
   */
  figures: PictureCount | null;
  /**
   * The heads found in the whole picture, in fractions of its size.
   *
   * @default []
   */
  heads_xy: [number, number][];
  /**
   * Why there are no figures.
   */
  reason: string | null;
  /**
   * The camera no longer points where it did.
   *
   * @default false
   */
  moved: boolean;
  /**
   * Only from a trial.
   */
  stream: Stream | null;
  /**
   * Upright, as a JPEG `data:` URL.
   */
  image: string;
}
/**
 * What one photo or frame shows.
 */
export interface PictureCount {
  /**
   * Null if the model counts no heads.
   */
  count: number | null;
  estimate: number | null;
  /**
   * The share of the picture that shows people's bodies.
   */
  cover: number | null;
  /**
   * A bus's crowding; null for a hall.
   */
  state: State | null;
  /**
   * The share of a bus's aisle that is taken.
   */
  aisle: number | null;
  /**
   * Of state0 to state3, from a model with a `state` output.
   */
  probabilities: number[] | null;
  zones: {
    [k: string]: ZoneReading;
  };
  model: string;
}
/**
 * What a camera that was tried sends.
 */
export interface Stream {
  codec: string;
  size_wh: [number, number];
  fps: number | null;
  /**
   * Null if no two key frames came in time.
   */
  key_spacing_s: number | null;
  damaged_share: number;
}
/**
 * How to read a picture. The shapes are drawn on it after it is turned.
 */
export interface View {
  /**
   * @default 0
   */
  rotate?: number;
  area?: Corners | null;
  /**
   * @maxItems 50
   * @default []
   */
  ignore?: Corners[];
  /**
   * @default {}
   */
  zones?: {
    [k: string]: Corners;
  };
  model?: string | null;
  /**
   * @default {"aisle_part":0.45,"aisle_most":0.68,"aisle_full":0.79,"seats_full":0.35,"cabin_full":0.7}
   */
  thresholds?: Thresholds;
}
/**
 * `aisle_*` are shares of the aisle. The other two are shares of the whole view.
 */
export interface Thresholds {
  /**
   * @default 0.45
   */
  aisle_part?: number;
  /**
   * @default 0.68
   */
  aisle_most?: number;
  /**
   * @default 0.79
   */
  aisle_full?: number;
  /**
   * @default 0.35
   */
  seats_full?: number;
  /**
   * @default 0.7
   */
  cabin_full?: number;
}
export interface ListedLocation {
  id: string;
  /**
   * A site file's location is read-only here.
   */
  owner: "file" | "api";
  /**
   * For `If-Match`; null for a site file's.
   */
  etag: string | null;
  name: string;
  kind: Kind;
  group: string | null;
  pool: string | null;
  route: string | null;
  cameras: string[];
}
export interface LocationSettings {
  id: string;
  /**
   * A site file's location is read-only here.
   */
  owner: "file" | "api";
  /**
   * For `If-Match`; null for a site file's.
   */
  etag: string | null;
  /**
   * Each stored secret reads `***`.
   */
  location: Location;
}
export interface Location {
  kind: Kind;
  name?: string | null;
  group?: string | null;
  pool?: string | null;
  /**
   * @default false
   */
  public?: boolean;
  address?: string | null;
  capacity?: number | null;
  area_m2?: number | null;
  timezone?: string | null;
  hours?: {
    [k: string]: string;
  } | null;
  /**
   * @default []
   */
  closed?: string[];
  vehicle_id?: string | null;
  route?: string | null;
  combine?: "sum" | "max" | null;
  cameras: {
    [k: string]: Camera;
  };
}
/**
 * This interface was referenced by `Location`'s JSON-Schema definition
 * via the `patternProperty` "^\w[\w.-]*$".
 */
export interface Camera {
  /**
   * @default 0
   */
  rotate?: number;
  area?: Corners | null;
  /**
   * @maxItems 50
   * @default []
   */
  ignore?: Corners[];
  /**
   * @default {}
   */
  zones?: {
    [k: string]: Corners;
  };
  model?: string | null;
  /**
   * @default {"aisle_part":0.45,"aisle_most":0.68,"aisle_full":0.79,"seats_full":0.35,"cabin_full":0.7}
   */
  thresholds?: Thresholds;
  source: string;
  username?: string | null;
  password?: string | null;
  /**
   * @default "tcp"
   */
  transport?: "tcp" | "udp";
  /**
   * @default true
   */
  verify_tls?: boolean;
  /**
   * @default true
   */
  timestamps?: boolean;
  fps?: number | "all" | null;
}
export interface CameraTrial {
  camera: Camera;
  /**
   * @default "hall"
   */
  kind?: Kind;
  pool?: string | null;
  /**
   * Whose stored secrets `***` stands for.
   *
   * @default "new"
   */
  location_id?: string;
  /**
   * @default "main"
   */
  camera_id?: string;
}
export interface ImportReport {
  applied: boolean;
  added: number;
  changed: number;
  unchanged: number;
  /**
   * The first 200; changed ones come first.
   */
  changes: LocationChange[];
  /**
   * The first 100. With any, nothing is applied.
   */
  faults: RowFault[];
  ignored_columns: string[];
  /**
   * For `If-Match`, so that just what was previewed is applied.
   */
  etag: string;
}
export interface LocationChange {
  id: string;
  name: string;
  action: "add" | "change";
  differences: Difference[];
}
export interface Difference {
  camera: string | null;
  column: string;
  before: string;
  after: string;
}
export interface RowFault {
  /**
   * As the spreadsheet numbers it.
   */
  row: number;
  detail: string;
}
export interface ListedModel {
  /**
   * What a camera's `model` says.
   */
  name: string;
  sha256: string;
  size_bytes: number;
  /**
   * `file` if a site file gave it, and `api` if it was uploaded.
   */
  owner: Owner;
  /**
   * Those that name it, each as LOCATION/CAMERA.
   */
  cameras: string[];
}
export interface Alert {
  id: string;
  rule_id: string;
  /**
   * As it was when the alert started.
   */
  rule: Rule;
  location_id: string;
  location_name: string;
  camera_id: string | null;
  started_at: string;
  cleared_at: string | null;
  /**
   * It ended because its rule or location was changed or removed.
   *
   * @default false
   */
  withdrawn: boolean;
  /**
   * The rule's figure, at the time of the event.
   */
  value: number | State | null;
  /**
   * A camera was out, so `value` is a lower bound.
   */
  partial: boolean;
  /**
   * Why a camera is out.
   */
  reason: string | null;
}
/**
 * With neither `location` nor `group`, it is for every location that it suits.
 */
export interface Rule {
  when: Subject;
  /**
   * People, a share of capacity (like 0.8), or people per m².
   */
  over?: number | null;
  /**
   * This state, or a fuller one.
   */
  state?: State | null;
  /**
   * With `count`: that zone's count.
   */
  zone?: string | null;
  /**
   * Shown in messages; by default the id.
   */
  name?: string | null;
  location?: string | null;
  group?: string | null;
  /**
   * How long it must hold, to start an alert.
   *
   * @default 60
   */
  for_s?: number;
  /**
   * How long all must be fine, to clear it.
   *
   * @default 60
   */
  clear_s?: number;
  /**
   * Fine at or below this. By default 10% or 2 people under `over`.
   */
  clear_at?: number | null;
  /**
   * @maxItems 20
   * @default []
   */
  receivers?: string[];
}
export interface ListedEvent {
  /**
   * The same in every attempt, and for every receiver.
   */
  id: string;
  type: EventType;
  timestamp: string;
  /**
   * Null in a test.
   */
  data: Alert | null;
  cursor: string;
}
export interface ListedAttempt {
  at: string;
  receiver_id: string;
  event_id: string;
  outcome: "delivered" | "failed" | "abandoned";
  /**
   * What went wrong.
   */
  detail: string | null;
  cursor: string;
}
export interface ListedRule {
  when: Subject;
  /**
   * People, a share of capacity (like 0.8), or people per m².
   */
  over?: number | null;
  /**
   * This state, or a fuller one.
   */
  state?: State | null;
  /**
   * With `count`: that zone's count.
   */
  zone?: string | null;
  /**
   * Shown in messages; by default the id.
   */
  name?: string | null;
  location?: string | null;
  group?: string | null;
  /**
   * How long it must hold, to start an alert.
   *
   * @default 60
   */
  for_s?: number;
  /**
   * How long all must be fine, to clear it.
   *
   * @default 60
   */
  clear_s?: number;
  /**
   * Fine at or below this. By default 10% or 2 people under `over`.
   */
  clear_at?: number | null;
  /**
   * @maxItems 20
   * @default []
   */
  receivers?: string[];
  id: string;
  /**
   * Why it can raise no alert, since the site was changed.
   */
  fault: string | null;
}
export interface ListedReceiver {
  kind: "apprise" | "webhook";
  name?: string | null;
  /**
   * Of Apprise's messages.
   *
   * @default "en"
   */
  language?: Language;
  id: string;
  /**
   * Events that it has yet to take.
   */
  waiting: number;
}
/**
 * `url` and `secret` are never returned. Left out of a change, they stay as they are.
 */
export interface Receiver {
  kind: "apprise" | "webhook";
  name?: string | null;
  /**
   * Of Apprise's messages.
   *
   * @default "en"
   */
  language?: Language;
  url?: string | null;
  /**
   * A webhook's: `whsec_...`.
   */
  secret?: string | null;
}
/**
 * One try at handing an event to a receiver.
 */
export interface Attempt {
  at: string;
  receiver_id: string;
  event_id: string;
  outcome: "delivered" | "failed" | "abandoned";
  /**
   * What went wrong.
   */
  detail: string | null;
}
export interface TaughtCameras {
  /**
   * Whether some worker has the `train` extra.
   */
  can_train: boolean;
  /**
   * Those that need teaching come first.
   */
  cameras: TaughtCamera[];
}
export interface TaughtCamera {
  /**
   * LOCATION/CAMERA.
   */
  camera: string;
  location_name: string;
  kind: Kind;
  /**
   * Null for the default model.
   */
  model: string | null;
  /**
   * Only its site file can change its model.
   *
   * @default false
   */
  from_file: boolean;
  /**
   * It is gone, and its frames are still kept.
   *
   * @default false
   */
  removed: boolean;
  /**
   * @default {"verdict":"too_few","checks":0}
   */
  trust: Trust;
  kept: number;
  labelled: number;
  keeping: Keeping | null;
}
/**
 * From a camera's latest spot checks with the source, model and shapes that it has now.
 */
export interface Trust {
  /**
   * @default "too_few"
   */
  verdict: "too_few" | "good" | "needs_teaching";
  /**
   * @default 0
   */
  checks: number;
  /**
   * People, on average; for a bus, the share of wrong states.
   */
  error: number | null;
  /**
   * Above 0, it counts too many.
   */
  bias: number | null;
  mean_count: number | null;
}
export interface Keeping {
  /**
   * Frames still to be kept.
   */
  left: number;
  every_s: number;
  /**
   * Or later, once the place is open and the camera live.
   */
  next_at: string;
  until: string;
}
export interface TaughtCameraDetail {
  /**
   * LOCATION/CAMERA.
   */
  camera: string;
  location_name: string;
  kind: Kind;
  /**
   * Null for the default model.
   */
  model: string | null;
  /**
   * Only its site file can change its model.
   *
   * @default false
   */
  from_file: boolean;
  /**
   * It is gone, and its frames are still kept.
   *
   * @default false
   */
  removed: boolean;
  /**
   * @default {"verdict":"too_few","checks":0}
   */
  trust: Trust;
  kept: number;
  labelled: number;
  keeping: Keeping | null;
  can_train: boolean;
  /**
   * Those that `trust` comes from, oldest first.
   */
  checks: SpotCheck[];
  frames: KeptFrame[];
}
export interface SpotCheck {
  id: string;
  taken_at: string;
  /**
   * Stands for the source, model and shapes that gave `found`.
   */
  setting: string;
  /**
   * The model's count, or a bus's state.
   */
  found: number | State;
  /**
   * The admin's.
   */
  true: number | State;
}
export interface KeptFrame {
  /**
   * The SHA-256 hash of the camera's name and the picture.
   */
  id: string;
  /**
   * LOCATION/CAMERA.
   */
  camera: string;
  kind: Kind;
  kept_at: string;
  size_wh: [number, number];
  size_bytes: number;
  /**
   * A hall's heads, once it is labelled.
   */
  people: number | null;
  /**
   * A bus's state, once it is labelled.
   */
  state: State | null;
}
export interface CheckQuestion {
  id: string;
  /**
   * Upright, as a JPEG `data:` URL. It is not stored.
   */
  image: string;
  size_wh: [number, number];
  /**
   * Count only the heads in here.
   */
  area: [number, number][] | null;
  /**
   * Leave out the heads in these.
   */
  ignore: [number, number][][];
  /**
   * A bus's.
   */
  aisle: [number, number][] | null;
}
export interface CheckAnswer {
  /**
   * The people that you count, or for a bus the state that you see.
   */
  true: number | State;
}
export interface KeepingPlan {
  /**
   * @default 24
   */
  frames?: number;
  /**
   * To spread them over.
   *
   * @default 24
   */
  hours?: number;
}
export interface DeletedFrames {
  frames: number;
  /**
   * False if Redis's files, or a replica's, may hold them until next rewritten.
   */
  erased: boolean;
}
export interface Marks {
  /**
   * The model's, to start from. It is never taught.
   */
  guess: Label | null;
  label: Label | null;
}
export interface Label {
  /**
   * For a hall: x and y of every head in the whole picture, as fractions of it.
   */
  heads?: [number, number][] | null;
  /**
   * For a bus.
   */
  state?: State | null;
}
export interface Job {
  id: string;
  /**
   * Those whose labelled frames it learns from.
   */
  cameras: string[];
  kind: Kind;
  /**
   * A model's name; null for the default model.
   */
  start_from: string | null;
  /**
   * The name that the new model has in /v1/models, once done.
   */
  model: string;
  created_at: string;
  /**
   * @default "queued"
   */
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  /**
   * It starts again if its worker stops.
   *
   * @default 0
   */
  attempt: number;
  started_at: string | null;
  /**
   * From its worker, last.
   */
  heard_at: string | null;
  /**
   * The share of the training that is done.
   *
   * @default 0
   */
  progress: number;
  outcome: Outcome | null;
  /**
   * Why it failed.
   */
  reason: string | null;
  /**
   * For each camera that was switched to it, the model it had.
   *
   * @default {}
   */
  replaced: {
    [k: string]: string | null;
  };
}
/**
 * Measured on frames that were kept back from the training.
 */
export interface Outcome {
  trained_on: number;
  held_out: number;
  mean_count: number | null;
  before: Mistakes;
  after: Mistakes;
  better: boolean;
}
export interface Mistakes {
  /**
   * For a hall, the mean error of a frame's count. For a bus, the share of frames given the wrong state.
   */
  error: number;
  /**
   * Above 0, it counts too many.
   */
  bias: number | null;
  /**
   * The errors in a frame's parts, added up with none cancelling.
   */
  by_cell: number | null;
}
export interface Lesson {
  /**
   * Each as LOCATION/CAMERA, all of one kind. It starts from the first's model.
   *
   * @maxItems 200
   */
  cameras: [string, ...string[]];
}
export interface Switched {
  /**
   * Each changed camera's model, as it is now.
   */
  models: {
    [k: string]: string | null;
  };
  /**
   * These stay as they are until their site file changes.
   */
  from_file: string[];
}
export interface Session {
  role: Role;
  signed_in: boolean;
}
export interface ListedToken {
  name: string;
  /**
   * @default "viewer"
   */
  role?: "viewer" | "camera" | "relay";
  /**
   * To push to: each LOCATION/CAMERA.
   *
   * @default []
   */
  cameras?: string[];
  id: string;
}
/**
 * What a token is good for.
 */
export interface Grant {
  name: string;
  /**
   * @default "viewer"
   */
  role?: "viewer" | "camera" | "relay";
  /**
   * To push to: each LOCATION/CAMERA.
   *
   * @default []
   */
  cameras?: string[];
}
export interface NewToken {
  name: string;
  /**
   * @default "viewer"
   */
  role?: "viewer" | "camera" | "relay";
  /**
   * To push to: each LOCATION/CAMERA.
   *
   * @default []
   */
  cameras?: string[];
  id: string;
  token: string;
}
