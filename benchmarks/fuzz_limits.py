"""Each stated limit, and inputs made to be slow, under a cap on memory and time."""

import io
import json
import multiprocessing
import resource
import struct
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image
from tests.fuzz.readers import read_sheet
from tests.fuzz.service import running
from tests.fuzz.slow import SLOW
from tests.rig.footage import encoded
from tests.rig.models import cabin
from tests.rig.processes import wait_for

from crowdgauge.errors import CrowdgaugeError
from crowdgauge.site.file import read_site

MB = 2**20
MOST_BYTES, MOST_CPU_S = 2048 * MB, 180
PUSHED = "    kind: bus\n    cameras:\n      main:\n        source: push\n"


def site(size_bytes):
    entry = "  bus-{:06}:\n" + f"    name: {'a' * 100}\n{PUSHED}"
    return "locations:\n" + "".join(map(entry.format, range(size_bytes // len(entry.format(0)))))


def sheet(rows):
    return "location,kind,camera,source\n" + "".join(
        f"bus-{n // 3},bus,c{n % 3},push\n" for n in range(rows)
    )


# By name: a reader, a file's suffix, what makes its text, and whether it is accepted.
FILES = {
    "a site file of 16 MB": (read_site, ".yaml", lambda: site(16 * MB - 20), True),
    "a site file of 17 MB": (read_site, ".yaml", lambda: site(17 * MB), False),
    "a site file of 8 million values": (
        read_site,
        ".yaml",
        lambda: f"[{'1,' * (8 * MB - 9)}]",
        False,
    ),
    "a sheet of 50,000 rows": (read_sheet, ".csv", lambda: sheet(50_000), True),
    "a sheet of 50,001 rows": (read_sheet, ".csv", lambda: sheet(50_001), False),
    "a sheet of 8 MB of empty rows": (read_sheet, ".csv", lambda: sheet(1) + "\n" * 8 * MB, True),
} | SLOW


def read_capped(name, pipe):
    read, suffix, make, _ = FILES[name]
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_S, MOST_CPU_S))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / f"a{suffix}").write_text(make())
        began, accepted = time.process_time(), False
        with suppress(CrowdgaugeError):
            read(path)
            accepted = True
    most_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    pipe.send((accepted, f"{time.process_time() - began:.1f} s of CPU, {most_mb:.0f} MB"))


def try_file(name):
    near, far = multiprocessing.Pipe()
    (process := multiprocessing.Process(target=read_capped, args=[name, far])).start()
    process.join()
    accepted, cost = near.recv() if near.poll() else (None, "past the cap")
    print(f"{name}: {'accepted' if accepted else 'refused'}, {cost}", flush=True)
    return accepted == FILES[name][-1]


def png_claiming(side_px):
    Image.new("L", (8, 8)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", side_px, side_px) + file.getvalue()[24:29]
    return file.getvalue()[:12] + header + zlib.crc32(header).to_bytes(4) + file.getvalue()[33:]


def padded(content, size_bytes):
    return content.ljust(size_bytes, b" ")


def zeros(size_mb):
    return (bytes(MB) for _ in range(size_mb))


def requests():
    """By name: a method, a path, a body, and the status that is due. None holds an address."""
    photo, token, history = encoded(cabin(1)), b'{"name": "a"}', "/v1/locations/bus/history"
    bus = json.dumps({"kind": "bus", "cameras": {"main": {"source": "push"}}}).encode()
    count, csv = ("POST", "/v1/count"), ("POST", "/v1/site/cameras.csv")
    return {
        "a photo of 25 MB": (*count, padded(photo, 25 * 10**6), 200),
        "a photo of 600 MB": (*count, zeros(600), 413),
        "64 megapixels": (*count, encoded(cabin(1).resize((8000, 8000), 0)), 200),
        "64 megapixels with alpha": (
            *count,
            encoded(cabin(1).convert("RGBA").resize((8000, 8000), 0), "PNG", compress_level=1),
            200,
        ),
        "2,500 megapixels": (*count, png_claiming(50_000), 413),
        "31 pixels": (*count, encoded(cabin(1).resize((31, 31))), 422),
        "a pushed frame of 600 MB": (
            "POST",
            "/v1/locations/bus/cameras/main/frames",
            zeros(600),
            413,
        ),
        "JSON of 64 KB": ("POST", "/v1/tokens", padded(token, 2**16), 201),
        "JSON of 600 MB": ("POST", "/v1/tokens", zeros(600), 413),
        "JSON 30,000 deep": ("POST", "/v1/tokens", b"[" * 30_000 + b"]" * 30_000, 422),
        "a location of 1 MB": ("PUT", "/v1/site/locations/a", padded(bus, MB), 201),
        "a location of 2 MB": ("PUT", "/v1/site/locations/b", padded(bus, 2 * MB), 413),
        "a sheet of 9 MB": (*csv, zeros(9), 413),
        "20,001 locations": (*csv, sheet(3).encode() + _buses(20_001), 507),
        "20,000 locations": (*csv, sheet(3).encode() + _buses(19_998), 200),
        "the list of them": ("GET", "/v1/locations", None, 200),
        "a model of 512 MB of zeros": ("PUT", "/v1/models/a", zeros(512), 422),
        "a model of 513 MB": ("PUT", "/v1/models/a", zeros(513), 413),
        "history since 1970": ("GET", f"{history}?start=1970-01-02&step=15m", None, 422),
    }


def _buses(count):
    return "".join(f"more-{n},bus,main,push\n" for n in range(count)).encode()


def try_request(service, name, method, path, body, status):
    headers = {"Content-Type": "application/json"} if "tokens" in path or "site/l" in path else {}
    before_s = sum(service.ps.cpu_times()[:2])
    reply = service.client.request(method, path, content=body, headers=headers, timeout=MOST_CPU_S)
    used_s = sum(service.ps.cpu_times()[:2]) - before_s
    print(f"{name}: {reply.status_code}, {used_s:.1f} s of CPU", flush=True)
    return reply.status_code == status or print(f"  expected {status}: {reply.text[:300]}")


def try_shelf(service, name, most, body):
    def put(number):
        return service.client.put(f"/v1/alerts/{name}/n{number}", json=body).status_code

    statuses = [*map(put, range(most + 1))]
    print(f"{most} {name}: {statuses[-2]}; one more: {statuses[-1]}", flush=True)
    return statuses == [200] * most + [507]


def try_api():
    with running() as service:
        worker = wait_for(lambda: service.child("worker"))
        service.ps.rlimit(psutil.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        # It is stopped, or it would take up 20,000 locations.
        worker.suspend()
        try:
            rule = {"when": "count", "over": 99, "location": "hall"}
            passed = [try_shelf(service, "rules", 1000, rule)]
            passed += [try_request(service, key, *each) for key, each in requests().items()]
            status = Path(f"/proc/{service.popen.pid}/status").read_text()
            print(f"the API's peak: {int(status.split('VmHWM:')[1].split()[0]) // 1024} MB")
        finally:
            worker.kill()
        return all(passed) and "Traceback" not in service.output


def main(options):
    passed = [try_file(name) for name in FILES if options.only in name]
    return not all([*passed, options.only not in "the API" or try_api()])
