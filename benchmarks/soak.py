"""Two hours with RTSP cameras that drop, stall and corrupt. Do the processes stay the same size?

python -m benchmarks.soak FOLDER [--minutes 120]
python -m benchmarks.soak FOLDER --publish      # copy a finished run's result into the docs
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
from tests.faults.fleet import small_clip
from tests.faults.servers import Lone
from tests.rig.cameras import Recorder
from tests.rig.receivers import Inbox
from tests.rig.service import Service, hall, worker
from websockets.exceptions import WebSocketException

from benchmarks.soak_cameras import FAULTS, FailingCamera
from benchmarks.tables import ROOT, rewrite_table

SAMPLE_S = 10
# How far the last stretch's median may stand above the first's.
ALLOWED = {"memory_mb": 3, "threads": 1, "descriptors": 1}
PATHS = ("/v1/locations", "/v1/locations/hall-0/history", "/v1/alerts/events", "/metrics")


def size(process):
    ps = process.ps
    memory = ps.memory_info()
    return {
        # Pages of files come and go with the rest of the machine's needs.
        "memory_mb": round((memory.rss - memory.shared) / 1e6, 2),
        "threads": ps.num_threads(),
        "descriptors": ps.num_fds(),
        "cpu_s": round(sum(ps.cpu_times()[:2]), 1),
    }


def visit(api):
    """Say whether a client that comes and goes was served."""
    with suppress(httpx.HTTPError, WebSocketException, OSError):
        for path in PATHS:
            api.client.get(path, headers={"Connection": "close"}).raise_for_status()
        with api.socket() as socket:
            return bool(socket.recv(30))
    return False


def start(stack):
    redis, inbox = stack.enter_context(Lone()), stack.enter_context(Inbox())
    cameras = [
        FailingCamera(f"hall-{n}", stack.enter_context(Recorder()), small_clip(), n)
        for n in range(len(FAULTS))
    ]
    locations = {each.location_id: hall(each.source, fps=1) for each in cameras}
    api = stack.enter_context(Service("--redis-url", redis.url, command="api", locations=locations))
    counting = stack.enter_context(worker(redis, "--data-dir", api.data_dir, "--capacity", 20))
    rule = {"when": "no_data", "for_s": 2, "clear_s": 2, "receivers": ["desk"]}
    api.client.put("/v1/alerts/receivers/desk", json=inbox.webhook("desk")).raise_for_status()
    api.client.put("/v1/alerts/rules/out", json=rule).raise_for_status()
    for camera in cameras:
        camera.begin(api)
    return {"worker": counting, "API": api, "Redis": redis}, cameras


def sample(processes, path, for_s):
    """Give the samples, and how many visits failed. A process that exits ends the run."""
    began, samples, failed = time.monotonic(), [], 0
    with path.open("w", newline="", buffering=1) as file:
        writer = csv.DictWriter(file, ["at_s", "load", "process", *ALLOWED, "cpu_s"])
        writer.writeheader()
        while (at_s := round(time.monotonic() - began)) < for_s:
            if any(each.popen.poll() is not None for each in processes.values()):
                break
            moment = {"at_s": at_s, "load": round(os.getloadavg()[0], 1)}
            samples += [moment | {"process": name} | size(each) for name, each in processes.items()]
            writer.writerows(samples[-len(processes) :])
            failed += not visit(processes["API"])
            time.sleep(SAMPLE_S)
    return samples, failed


def trend(samples, metric):
    """The first eighth warms up. Then come the medians of the next eighth and of the last."""
    values, eighth = [each[metric] for each in samples], max(1, len(samples) // 8)
    early, late = (
        statistics.median(values[eighth : 2 * eighth]),
        statistics.median(values[-eighth:]),
    )
    return {"early": round(early, 1), "late": round(late, 1), "most": round(max(values), 1)}


def soak(folder, minutes):
    with ExitStack() as stack:
        processes, cameras = start(stack)
        samples, failed = sample(processes, folder / "samples.csv", 60 * minutes)
        whole = all(each.is_alive() for each in cameras)
        for camera in cameras:
            camera.ending.set()
        for camera in cameras:
            camera.join()
        for name, process in processes.items():
            (folder / f"{name}.log").write_text(process.output)
        counts = {
            "exits": sum(each.popen.poll() is not None for each in processes.values()),
            "tracebacks": sum(each.output.count("Traceback") for each in processes.values()),
            "failed_visits": failed,
        }
    seen = sum((each.seen for each in cameras), Counter())
    counts["not_recovered"] = sum(seen[each] for each in FAULTS) - seen["recovered"]
    sizes = {
        name: {key: trend([e for e in samples if e["process"] == name], key) for key in ALLOWED}
        for name in processes
    }
    flat = all(e[k]["late"] - e[k]["early"] <= ALLOWED[k] for e in sizes.values() for k in ALLOWED)
    return {
        "passed": whole and flat and not any(counts.values()),
        "flat": flat,
        "cameras_kept_failing": whole,
        "minutes": round(samples[-1]["at_s"] / 60),
        "load": statistics.median(each["load"] for each in samples),
        **counts,
        "faults": dict(seen),
        "sizes": sizes,
    }


def publish(folder):
    shutil.copy(folder / "soak.json", ROOT / "benchmarks" / "results")
    result = json.loads((folder / "soak.json").read_text())
    rows = [
        [name, *("{early:g} → {late:g} ({most:g})".format(**each) for each in trends.values())]
        for name, trends in result["sizes"].items()
    ]
    rewrite_table("sizing.md", "process", rows)
    figures = [
        result["minutes"],
        ", ".join(str(result["faults"].get(each, 0)) for each in FAULTS),
        result["not_recovered"],
        result["failed_visits"],
        result["exits"] + result["tracebacks"],
        result["load"],
        "passed" if result["passed"] else "**failed**",
    ]
    rewrite_table("sizing.md", "minutes", [map(str, figures)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=120)
    parser.add_argument("--publish", action="store_true")
    options = parser.parse_args()
    if options.publish:
        return publish(options.folder)
    options.folder.mkdir(parents=True, exist_ok=True)
    result = soak(options.folder, options.minutes)
    (options.folder / "soak.json").write_text(text := json.dumps(result, indent=2) + "\n")
    print(text)
    sys.exit(not result["passed"])


if __name__ == "__main__":
    main()
