"""Writes what this release stores, for every later one to open: python -m tests.stored.record"""

import json
import lzma
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import numpy as np
import onnx
import redis
from tests.rig.footage import encoded
from tests.rig.history import at, minutes, record, write_history
from tests.rig.models import cabin, tiny_model, write_labelled_frames
from tests.rig.processes import run, wait_for
from tests.rig.receivers import SECRET
from tests.rig.service import Service
from tests.rig.teaching import keep

from crowdgauge.worker.spool import Spool

RELEASES = Path(__file__).parent
SITE = """\
history: {quarter_days: 3700}
gtfs: {occupancy: {state3: FULL}}
locations:
  river-road:
    name: 天府路营业厅
    kind: hall
    group: Tianhe
    public: true
    address: 1 River Road
    capacity: 80
    area_m2: 140
    timezone: Asia/Shanghai
    hours: {mon-fri: 09:00-18:00, sat-sun: 10:00-17:00}
    closed: [2027-01-01]
    cameras:
      main:
        source: push
        fps: 0.01
        area: [[0, 0.2], [1, 0.2], [1, 1], [0, 1]]
        ignore: [[[0.8, 0.2], [1, 0.2], [1, 0.5], [0.8, 0.5]]]
        zones: {queue: [[0.1, 0.5], [0.5, 0.5], [0.5, 1], [0.1, 1]]}
"""
CAMERA = {"source": "push", "fps": 0.01, "model": "tiny"}
DAY = "start=2027-01-04&end=2027-01-05&step=15m"
# A minute that the worker had yet to send.
SPOOLED = "/v1/locations/bus/history?start=2027-01-05&end=2027-01-06&step=15m"
TEACHING = "/v1/teaching/cameras/lobby/main"
PATHS = [
    *(f"/v1/site/locations/{each}" for each in ("river-road", "lobby", "bus")),
    *(f"/v1/locations/{each}/history?{DAY}" for each in ("river-road", "bus")),
    *(f"/v1/{each}" for each in ("tokens", "models", "alerts/rules", "alerts/receivers")),
    SPOOLED,
    TEACHING,
]


def write_model(folder, path):
    labels, out = write_labelled_frames(folder / "labels"), folder / "whole.onnx"
    run("adapt", labels, "--crops", 32, "--out", out).check_returncode()
    # Rounded weights pack into a quarter of the room.
    model = onnx.load(out)
    for tensor in model.graph.initializer:
        if tensor.data_type == tensor.FLOAT and len(tensor.raw_data) > 4000:
            bits = np.frombuffer(tensor.raw_data, np.uint32)
            tensor.raw_data = ((bits + 2**18) >> 19 << 19).tobytes()
    path.write_bytes(lzma.compress(model.SerializeToString()))


def fill(service, redis_url):
    client = service.client
    hook = {"kind": "webhook", "url": "http://127.0.0.1:9/never", "secret": SECRET}
    rule = {"when": "count", "over": 500, "receivers": ["hook"]}
    for reply in (
        client.put("/v1/models/tiny", content=tiny_model("density", "cover")),
        client.put("/v1/site/locations/lobby", json={"kind": "hall", "cameras": {"main": CAMERA}}),
        client.put("/v1/site/locations/bus", json={"kind": "bus", "cameras": {"main": CAMERA}}),
        client.patch("/v1/locations/bus/duty", json={"route": "12"}),
        client.put("/v1/alerts/receivers/hook", json=hook),
        client.put("/v1/alerts/rules/full", json=rule),
    ):
        reply.raise_for_status()
    start = at("2027-01-04T03:00")
    write_history(redis_url, "river-road", minutes(start, 30, record(12) | record(4, zone="queue")))
    write_history(redis_url, "bus", minutes(start, 30, record(9, route="12", state=2)))
    service.show("lobby", encoded(cabin(1)))
    check = client.post(f"{TEACHING}/checks").json()["id"]
    client.put(f"{TEACHING}/checks/{check}", json={"true": 5}).raise_for_status()
    frame = f"{TEACHING}/kept/{keep(service, 'lobby', encoded(cabin(1)))['id']}"
    client.put(f"{frame}/label", json={"heads": [[0.4, 0.25]]}).raise_for_status()
    return [*PATHS, f"{frame}/label"]


def main(folder):
    (release := RELEASES / version("crowdgauge")).mkdir()
    (release / "site.yaml").write_text(SITE)
    write_model(folder, release / "adapted.onnx.xz")
    data, site = folder / "data", release / "site.yaml"
    unsent = minutes(at("2027-01-05T12:00"), 1, record(3, route="12", state=0))
    with Service("--site", site, data_dir=data) as service:
        paths = fill(service, url := f"unix://{(data / 'redis.sock').readlink()}")
        token = service.make_token()["token"]
        (server := redis.Redis.from_url(url)).bgrewriteaof()
        wait_for(lambda: not server.info()["aof_rewrite_in_progress"])
    shutil.copytree(
        data, release / "data", ignore=shutil.ignore_patterns("*.lock", "*.log", "*.txt")
    )
    for each in (data, release / "data"):
        (spool := Spool(each / "spool-private.sqlite")).add([("bus", *unsent)])
        spool.close()
    with Service("--site", site, data_dir=data) as service:
        wait_for(lambda: service.client.get(SPOOLED).json()["points"])
        replies = {path: service.client.get(path).raise_for_status().json() for path in paths}
    # That is the state of a worker, and is not stored.
    del replies[TEACHING]["can_train"]
    run("backup", release / "all.backup", "--data-dir", data).check_returncode()
    known = {"viewer_token": token, "replies": replies}
    (release / "known.json").write_text(json.dumps(known, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
