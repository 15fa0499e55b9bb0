"""The installed `crowdgauge` command as a running service, and a Redis of its own."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import httpx
import redis
from google.transit.gtfs_realtime_pb2 import FeedMessage
from tests.rig.processes import COMMAND, Process, free_port, listens, wait_for
from websockets.sync.client import connect

ADMIN_TOKEN = "the-admin-token-of-the-tests"
FEED = "/v1/gtfs-rt/vehicle-positions"


def bearer(token=ADMIN_TOKEN):
    return {"Authorization": f"Bearer {token}"}


def hall(source, **camera):
    return {"kind": "hall", "cameras": {"main": {"source": str(source), **camera}}}


def write_site(folder, locations, **rest):
    # JSON is YAML.
    (path := Path(folder) / "site.yaml").write_text(json.dumps({"locations": locations, **rest}))
    return path


class RedisServer(Process):
    """It keeps nothing over a restart."""

    def __init__(self, cwd=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, decode_responses=True)
        server = shutil.which("redis-server") or "valkey-server"
        super().__init__(server, "--bind", "127.0.0.1", "--port", self.port, "--save", "", cwd=cwd)

    def start(self):
        super().start()
        wait_for(lambda: listens(self.port), explain=lambda: self.output)


class Service(Process):
    """`crowdgauge serve` or `api`. The client calls it as the admin."""

    def __init__(self, *options, command="serve", locations=None, data_dir=None, env=None, port=0):
        self.folder = tempfile.TemporaryDirectory()
        self.data_dir = data_dir or Path(self.folder.name) / "data"
        site = [] if locations is None else ["--site", write_site(self.folder.name, locations)]
        arguments = [command, "--port", port, "--data-dir", self.data_dir, *site, *options]
        super().__init__(
            COMMAND, *arguments, env={"CROWDGAUGE_ADMIN_TOKEN": ADMIN_TOKEN} | (env or {})
        )

    def start(self):
        known = len(self.output)
        super().start()
        sign = re.compile(r"is at (http\S+)/")
        self.url = wait_for(
            lambda: sign.search(self.output, known), 60, explain=lambda: self.output
        )[1]
        self.client = httpx.Client(base_url=self.url, headers=bearer(), timeout=30)

    def reading(self, location_id):
        return self.client.get(f"/v1/locations/{location_id}").raise_for_status().json()

    def wait_until(self, location_id, holds, within_s=30):
        def look():
            reply = self.client.get(f"/v1/locations/{location_id}")
            return reply.is_success and holds(reply.json()) and reply.json()

        return wait_for(
            look, within_s, explain=lambda: f"{self.reading(location_id)}\n{self.output}"
        )

    def wait_live(self, location_id, within_s=30):
        return self.wait_until(location_id, lambda each: each["status"] == "live", within_s)

    def wait_out(self, location_id, reason, within_s=30):
        """Wait for `no_data`, with a reason that matches."""

        def is_out(reading):
            said = reading["cameras"][0]["reason"]
            return reading["status"] == "no_data" and re.search(reason, said)

        reading = self.wait_until(location_id, is_out, within_s)
        assert (reading["count"], reading["estimate"], reading["state"]) == (None, None, None)
        return reading

    def said_since_live(self, location_id):
        """What the log has said of a location's main camera since it first came live."""
        said = re.findall(f"camera {location_id}/main: (.*)", self.output)
        return said[said.index("live") + 1 :]

    def socket(self, query="", headers=None, **settings):
        url = f"{self.url.replace('http', 'ws')}/v1/live{query}"
        return connect(url, additional_headers=bearer() if headers is None else headers, **settings)

    def vehicles(self, query=""):
        """The GTFS-Realtime feed's vehicles, by id."""
        reply = self.client.get(FEED + query).raise_for_status()
        entities = FeedMessage.FromString(reply.content).entity
        return {each.vehicle.vehicle.id: each.vehicle for each in entities}

    def push(self, camera, jpeg):
        """Push a frame to LOCATION/CAMERA."""
        return self.client.post(
            f"/v1/locations/{camera.replace('/', '/cameras/')}/frames", content=jpeg
        )

    def show(self, location_id, jpeg):
        """Push a frame to a location's main camera until it is live."""

        def is_live():
            self.push(f"{location_id}/main", jpeg)
            return self.reading(location_id)["status"] == "live"

        wait_for(is_live, 60, 0.3, explain=lambda: self.output)

    def make_token(self, role="viewer", *cameras):
        grant = {"name": "a test", "role": role, "cameras": cameras}
        return self.client.post("/v1/tokens", json=grant).raise_for_status().json()

    def child(self, word):
        """The running child process whose command line holds a word."""
        children = self.ps.children()
        return next((each for each in children if word in " ".join(each.cmdline())), None)

    def __exit__(self, *_):
        super().__exit__()
        self.folder.cleanup()


def worker(redis_server, *options):
    return Process(COMMAND, "worker", "--redis-url", redis_server.url, *options)


def hear(socket, holds, within_s=30):
    """Give the first message that passes a test."""

    def listen():
        return holds(reading := json.loads(socket.recv(within_s))) and reading

    return wait_for(listen, within_s, every_s=0)
