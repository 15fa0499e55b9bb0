"""An RTSP camera that keeps failing, each time in the next way, and notes if it came back live."""

import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice

import httpx

FAULTS = ("drop", "stall", "corrupt")
# Longer than a read's time-out, so that each fault costs a connection.
FAULT_S, HEALTHY_S = 15, 15


class FailingCamera(threading.Thread):
    def __init__(self, location_id, recorder, clip, first):
        super().__init__(daemon=True)
        self.location_id, self.recorder, self.clip, self.first = location_id, recorder, clip, first
        self.player, self.ending = recorder.play("main", clip), threading.Event()
        self.source, self.seen = recorder.url("main"), Counter()

    def begin(self, api):
        self.api = api
        api.wait_live(self.location_id, 120)
        self.start()

    def run(self):
        for fault in islice(cycle(FAULTS), self.first, None):
            if self.ending.is_set():
                return
            getattr(self, fault)()
            self.seen[fault] += 1
            self.seen["recovered"] += self._comes_live()
            time.sleep(HEALTHY_S)

    def drop(self):
        self.player.kill()
        self._last()
        self._play()

    def stall(self):
        self.recorder.ps.suspend()
        self._last()
        self.recorder.ps.resume()

    def corrupt(self):
        self._play("-bsf:v", "noise=amount=2000")
        self._last()
        self._play()

    def _play(self, *options):
        self.player.__exit__()
        self.player = self.recorder.play("main", self.clip, *options)

    def _last(self):
        time.sleep(FAULT_S)
        self.seen["noticed"] += self._status() == "no_data"

    def _comes_live(self):
        for _ in range(30):
            time.sleep(1)
            if self._status() == "live":
                return True
        return False

    def _status(self):
        with suppress(httpx.HTTPError):
            return self.api.reading(self.location_id)["status"]
