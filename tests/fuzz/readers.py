"""Each reader of users' files, with a good file to spoil. None of them opens a connection."""

import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
from scipy.io import savemat
from tests.fuzz.mutations import spoil
from tests.models import label_files as made

from crowdgauge.api.site.sheet import as_csv, read_import
from crowdgauge.errors import CrowdgaugeError
from crowdgauge.site.export import as_yaml
from crowdgauge.site.file import read_site
from crowdgauge.site.location import Site
from crowdgauge_models.data.frame_counts import read_frame_counts
from crowdgauge_models.labels.reading import read_labels

SHAPE = [[0, 0], [1, 0], [1, 1]]
FLOOR = {"source": "rtsp://camera.example:554/1", "username": "a", "password": "b", "fps": 2}
SITE = {
    "locations": {
        "hall": {
            "kind": "hall",
            "name": "A hall",
            "capacity": 80,
            "area_m2": 14.5,
            "public": True,
            "timezone": "Asia/Shanghai",
            "hours": {"mon-fri": "09:00-18:00"},
            "closed": ["2027-01-01"],
            "cameras": {"floor": FLOOR | {"rotate": 90, "area": SHAPE, "zones": {"queue": SHAPE}}},
        },
        "bus": {
            "kind": "bus",
            "route": "7",
            "cameras": {"a": {"source": "push", "model": "m", "thresholds": {"seats_full": 0.3}}},
        },
    },
    "history": {"minute_days": 7},
    "gtfs": {"upstream": {"url": "https://transit.example/a", "headers": {"key": "a"}}},
}
STORED = Site.model_validate(SITE)
YAML = """locations:
  one: &one
    kind: hall
    hours: {mon-fri: 09:00-18:00}
    cameras:
      floor:
        source: rtsp://camera.example/1
        username: viewer
        password: "a b"
        ignore: [[[0.8, 0.2], [1, 0.2], [1, 0.5]]]
  two:
    <<: *one
    name: Two
"""
BOX = {"x": 40, "y": 40, "width": 5, "height": 10, "rotation": 9, "rectanglelabels": ["Head"]}


def read_and_use_site(path):
    site = read_site(path)
    Site.model_validate_json(site.model_dump_json(exclude_defaults=True))
    as_yaml(site)
    as_csv(site.locations)


def read_sheet(path):
    sheet = read_import(path.read_bytes(), None, STORED.locations)
    for key, location in sheet.locations.items():
        sheet.describe(key).model_dump_json()
        location.model_validate_json(location.model_dump_json(exclude_defaults=True))


def good_files(folder):
    """By name, a reader and a file that it accepts."""
    made.draw(folder, "a.jpg")
    savemat(folder / "a.mat", {"loc": np.array([[120.0, 30], [300, 90]])})
    (folder / "cameras.csv").write_bytes(as_csv(STORED.locations))
    boxed = '<box label="head" xtl="200" ytl="20" xbr="220" ybr="42"/>'
    shapes = [
        ("point", [[120, 30]]),
        ("rectangle", [[9, 9], [30, 30]]),
        ("circle", [[5, 5], [9, 9]]),
    ]
    task = made.task("/data/upload/1/a.jpg", made.annotation(made.keypoint(10, 20), BOX))
    least = {"image": "a.jpg", "id": 1, "kp": [made.keypoint(10, 20) | made.ORIGINAL]}
    labels = {
        "CVAT": made.cvat(folder, {"a.jpg": made.points("120,30;300,90") + boxed}),
        "COCO": made.coco(folder, {"point": [120, 30]}, {"bbox": [200, 20, 20, 22]}),
        "LabelMe": made.labelme(folder / "a.json", "a.jpg", *shapes),
        "Label Studio": made.write(folder / "full.json", [task]),
        "Label Studio's JSON-MIN": made.write(folder / "min.json", [least]),
        "heads in CSV": made.write(folder / "a.csv", "picture,x,y\na.jpg,120,30\na.jpg,3.5,90\n"),
        "MATLAB": folder / "a.mat",
    }
    return {name: (read_labels, path) for name, path in labels.items()} | {
        "frames' counts": (read_frame_counts, made.write(folder / "b.csv", "frame,people\n0,3\n")),
        "a site in YAML": (read_and_use_site, made.write(folder / "a.yaml", YAML)),
        "a site in JSON": (read_and_use_site, made.write(folder / "b.yaml", json.dumps(SITE))),
        "a sheet of cameras": (read_sheet, folder / "cameras.csv"),
    }


def tracebacks(read, path: Path, seeds):
    """Give each seed whose file is neither read nor refused with a message, with the error."""
    good = path.read_bytes()
    read(path)
    for seed in seeds:
        path.write_bytes(spoil(good, random.Random(seed)))
        try:
            with suppress(CrowdgaugeError):
                read(path)
        except Exception as error:  # noqa: BLE001
            yield seed, error
