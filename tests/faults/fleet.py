"""A fleet of real processes, and a witness that notes all that its clients are told."""

import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx
from tests.rig.cameras import Recorder
from tests.rig.footage import clip
from tests.rig.models import tiny_model
from tests.rig.processes import COMMAND, Process, free_port, wait_for
from tests.rig.receivers import Inbox
from tests.rig.service import Service, bearer, hall, write_site

# Each location's model always sees this many, so any other figure is a wrong one.
PEOPLE = {"a": 11, "b": 22, "c": 33, "d": 44}
FPS = 2
# A frame's patience, its interval and a report's grace.
OLDEST_LIVE_S = 6 + 1 / FPS + 1.5
DEADLINE_S = 120


def small_clip():
    return clip(filters="scale=256:192")


class Worker(Process):
    def __init__(self, url, data_dir, model, *options, prefix=(), env=None):
        self.health_port = free_port()
        own = ["--data-dir", data_dir, "--model", model, "--health-port", self.health_port]
        env = {"CROWDGAUGE_REDIS_URL": url, "CROWDGAUGE_CAPACITY": "10"} | (env or {})
        super().__init__(*prefix, COMMAND, "worker", *own, *options, env=env)

    @property
    def id(self):
        said = wait_for(lambda: self.output.split("as worker ")[1:], DEADLINE_S)
        return said[-1].partition(",")[0]

    def probe(self, path):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{self.health_port}{path}").status_code


class Witness(threading.Thread):
    """Polls as a client behind a load balancer would: when one API fails it, it asks the next."""

    def __init__(self, apis):
        super().__init__(daemon=True)
        self.apis, self.client = apis, httpx.Client(headers=bearer(), timeout=1)
        self.faults, self.ending = [], threading.Event()
        # When each location's newest live frame was taken.
        self.newest = defaultdict(float)
        self.mark()
        self.start()

    def mark(self):
        self.marked_at, self.longest_wait_s, self.outages = time.time(), 0, 0

    def run(self):
        while not self.ending.wait(0.1):
            asked_at, readings = self._ask()
            since = max(self.marked_at, min(self.newest[key] for key in PEOPLE))
            self.longest_wait_s = max(self.longest_wait_s, time.time() - since)
            self.outages += not readings or any(each["status"] != "live" for each in readings)
            for reading in readings:
                self._judge(reading, asked_at)

    def _ask(self):
        for api in self.apis:
            with suppress(httpx.HTTPError):
                asked_at, reply = time.time(), self.client.get(f"{api.url}/v1/locations")
                return asked_at, reply.raise_for_status().json()["locations"]
        return time.time(), []

    def _judge(self, reading, asked_at):
        if reading["status"] == "live":
            taken_at = datetime.fromisoformat(reading["observed_at"]).timestamp()
            self.newest[reading["id"]] = max(self.newest[reading["id"]], taken_at)
            is_recent = asked_at - OLDEST_LIVE_S <= taken_at <= time.time() + 0.1
            if reading["count"] != PEOPLE[reading["id"]] or not is_recent:
                self.faults.append((asked_at, reading))
        elif reading["count"] is not None:
            self.faults.append((asked_at, reading))


class Fleet(ExitStack):
    def __init__(self, redis, apis=2, workers=2, source=None):
        super().__init__()
        self.redis, self.workers, self.rules = self.enter_context(redis), [], []
        # The minutes that were open in a worker when it was killed.
        self.excused = set()
        try:
            self._start(apis, workers, source)
        except BaseException:
            self.close()
            raise

    def _start(self, apis, workers, source):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        if not source:
            recorder = self.enter_context(Recorder())
            recorder.play("hall", small_clip())
            source = recorder.url("hall")
        for key, people in PEOPLE.items():
            (self.folder / f"{key}.onnx").write_bytes(tiny_model("density", people=people))
        locations = {key: hall(source, fps=FPS, model=f"{key}.onnx") for key in PEOPLE}
        options = ["--site", write_site(self.folder, locations), "--model", self.folder / "a.onnx"]
        env = {"CROWDGAUGE_REDIS_URL": self.redis.url}
        self.apis = [
            self.enter_context(Service(*options, command="api", env=env)) for _ in range(apis)
        ]
        self.witness, self.inbox = Witness(self.apis), self.enter_context(Inbox())
        self.callback(self.witness.ending.set)
        self.put("receivers/desk", self.inbox.webhook("desk")).raise_for_status()
        self.add_rule("busy", for_s=0)
        for _ in range(workers):
            self.add_worker()
        if workers:
            self.begin()

    def begin(self):
        self.settle()
        self.wait_for(lambda: len(self.raised()) == len(PEOPLE))
        self.began_at = time.time()

    def add_worker(self, *options, **settings):
        data_dir = tempfile.mkdtemp(dir=self.folder)
        worker = Worker(self.redis.url, data_dir, self.folder / "a.onnx", *options, **settings)
        self.workers.append(self.enter_context(worker))
        return worker

    def add_rule(self, name, for_s):
        rule = {"when": "count", "over": 1, "for_s": for_s, "receivers": ["desk"]}
        self.put(f"rules/{name}", rule).raise_for_status()
        self.rules.append(name)

    def put(self, path, body):
        return self.apis[0].client.put(f"/v1/alerts/{path}", json=body)

    def lose(self, worker):
        """Note that a worker is about to die with its open minute."""
        self.excused |= {_minute(time.time() - 3), _minute(time.time() + 3)}
        return worker

    def wait_for(self, find):
        return wait_for(find, DEADLINE_S, explain=lambda: self.output)

    def back_to_live(self):
        """Wait for a new frame at every location. Give the longest wait for one, since the mark."""
        since = time.time()
        self.wait_for(lambda: min(self.witness.newest[key] for key in PEOPLE) > since)
        return self.witness.longest_wait_s

    def owners(self):
        leases = self.redis.client.mget(f"crowdgauge:lease:{key}" for key in PEOPLE)
        return Counter(each.decode() for each in leases if each)

    def settle(self):
        """Wait until the workers that run have equal shares, and all is live."""
        running = [each for each in self.workers if each.popen.poll() is None]
        even = {each.id: len(PEOPLE) // len(running) for each in running}
        self.wait_for(lambda: self.owners() == even)
        self.back_to_live()

    def raised(self):
        """The ids that each alert has been raised under, at the receiver."""
        ids = defaultdict(set)
        for event in self.inbox.messages("desk"):
            ids[event["type"], event["data"]["rule_id"], event["data"]["location_id"]].add(
                event["id"]
            )
        return ids

    def history(self, location_id, step="1m"):
        start = datetime.fromtimestamp(self.began_at - 900, UTC).isoformat()
        path, query = f"/v1/locations/{location_id}/history", {"step": step, "start": start}
        reply = self.apis[0].client.get(path, params=query)
        points = reply.json()["points"] if reply.is_success else []
        return {
            int(datetime.fromisoformat(each["time"]).timestamp()): each
            for each in points
            if each["coverage"]
        }

    def check(self):
        """No wrong number, no closed minute lost or doubled, and no alert raised twice."""
        closed = set(range(_minute(self.began_at), _minute(time.time()), 60)) - self.excused
        for key, people in PEOPLE.items():
            self.wait_for(lambda key=key: closed <= self.history(key).keys())
            for point in self.history(key).values():
                assert (point["least"], point["mean"], point["most"]) == (people,) * 3, point
                assert point["coverage"] <= 1, point
            self.wait_for(lambda key=key: self._quarters_are_their_minutes(key))
        expected = {("alert.started", rule, key) for rule in self.rules for key in PEOPLE}
        self.wait_for(lambda: self.raised().keys() >= expected)
        assert {key: len(ids) for key, ids in self.raised().items()} == dict.fromkeys(expected, 1)
        logged = self.apis[0].client.get("/v1/alerts/events").json()
        assert len(logged) == len(expected), logged
        assert self.witness.is_alive()
        assert self.witness.faults == []
        assert not [each for each in ("Traceback", "CANARY") if each in self.output], self.output

    def _quarters_are_their_minutes(self, location_id):
        minutes, quarters = (
            sum(each["coverage"] for each in self.history(location_id, step).values())
            for step in ("1m", "15m")
        )
        return abs(60 * minutes - 900 * quarters) < 2

    @property
    def output(self):
        return "\n".join(each.output for each in (*self.apis, *self.workers))


def _minute(at):
    return int(at - at % 60)
