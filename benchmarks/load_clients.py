"""Clients that only read their sockets, so that a thousand fit beside what they measure."""

import asyncio
import random
import re
import time
from collections import Counter
from datetime import datetime
from functools import lru_cache

import uvloop

FEW_FOLLOWERS, FEW, ALL_FOLLOWERS, POLLERS = 1000, 10, 10, 100
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
)
STAMP, LONGEST_STAMP = re.compile(rb'"observed_at":"([^"]+)"'), 48


@lru_cache(10_000)
def written_at(stamp):
    return datetime.fromisoformat(stamp.decode()).timestamp()


class Follower(asyncio.Protocol):
    """Counts the readings that were written in the span, by their delay in milliseconds."""

    def __init__(self, crowd):
        self.crowd, self.rest, self.answered = crowd, b"", asyncio.Event()

    def data_received(self, data):
        self.answered.set()
        now, data, (start, end) = time.time(), self.rest + data, self.crowd.span
        stamps = STAMP.findall(data)
        # A stamp may be cut in two.
        self.rest = STAMP.sub(b"", data[-LONGEST_STAMP:])
        for stamp, count in Counter(stamps).items():
            if start <= (at := written_at(stamp)) < end:
                self.crowd.delays_ms[round(1000 * (now - at))] += count


class Crowd:
    def __init__(self, port, token):
        self.port, self.token, self.span = port, token, (0, 0)
        self.delays_ms, self.polls_ms = Counter(), Counter()

    def request(self, path, headers):
        common = f"Host: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
        return f"GET {path} HTTP/1.1\r\n{common}{headers}\r\n".encode()

    async def follow(self, location_ids):
        connect = asyncio.get_running_loop().create_connection
        link, follower = await connect(lambda: Follower(self), "127.0.0.1", self.port)
        query = "&".join(f"location={each}" for each in location_ids)
        link.write(self.request(f"/v1/live?{query}", UPGRADE))
        await follower.answered.wait()

    async def poll(self, due):
        """Ask for the whole brief list once a second, as a browser would."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        while True:
            await asyncio.sleep(due - time.time())
            asked_at = time.time()
            writer.write(self.request("/v1/locations?view=brief", "Accept-Encoding: gzip\r\n"))
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            if self.span[0] <= asked_at < self.span[1]:
                self.polls_ms[round(1000 * (time.time() - asked_at))] += 1
            due = max(due + 1, time.time())

    async def attend(self, location_ids, pipe):
        """Connect, be told the span to measure, and answer with the delays when asked."""
        choose = random.Random(0).sample
        wishes = [choose(location_ids, FEW) for _ in range(FEW_FOLLOWERS)] + [[]] * ALL_FOLLOWERS
        await asyncio.gather(*map(self.follow, wishes))
        pipe.send("connected")
        self.span = await asyncio.to_thread(pipe.recv)
        async with asyncio.TaskGroup() as tasks:
            now = time.time()
            polls = [tasks.create_task(self.poll(now + n / POLLERS)) for n in range(POLLERS)]
            await asyncio.to_thread(pipe.recv)
            for each in polls:
                each.cancel()
        pipe.send((self.delays_ms, self.polls_ms))


def attend(port, token, location_ids, pipe):
    uvloop.run(Crowd(port, token).attend(location_ids, pipe))
