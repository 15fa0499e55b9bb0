"""The time that listing 2,000 locations takes over HTTP, while each reports once a second."""

import http.client
import multiprocessing
import time
from types import SimpleNamespace

import numpy as np
from redis import Redis
from tests.rig.city import Reporter, fleet
from tests.rig.service import RedisServer, Service, bearer

SIZE = 2000
RUNS = 300
PAUSE_S = 0.05
BRIEF = "/v1/locations?view=brief"
LOCATIONS = {key: each | {"public": each["kind"] == "hall"} for key, each in fleet(SIZE).items()}


def report(url):
    people = {f"{key}/main": index % 40 for index, key in enumerate(LOCATIONS)}
    Reporter(SimpleNamespace(url=url, client=Redis.from_url(url)), people).run()


def measure(link, path, headers, status=200):
    times_ms = []
    for _ in range(RUNS):
        time.sleep(PAUSE_S)
        began = time.perf_counter()
        link.request("GET", path, headers=headers)
        size = len((reply := link.getresponse()).read())
        times_ms.append(1000 * (time.perf_counter() - began))
        assert reply.status == status, reply.status
    median, p99 = np.percentile(times_ms, [50, 99])
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, {size / 1000:.0f} KB"


def main():
    with (
        RedisServer() as redis,
        Service("--redis-url", redis.url, command="api", locations=LOCATIONS) as api,
    ):
        reporter = multiprocessing.Process(target=report, args=[redis.url], daemon=True)
        reporter.start()
        api.wait_live([*LOCATIONS][-1])
        link, viewer = http.client.HTTPConnection(api.url[7:]), bearer(api.make_token()["token"])
        print("full:", measure(link, "/v1/locations", viewer))
        print("full, gzip:", measure(link, "/v1/locations", viewer | {"Accept-Encoding": "gzip"}))
        print("brief:", measure(link, BRIEF, viewer))
        known = {"If-None-Match": api.client.get(BRIEF).headers["etag"]}
        print("304:", measure(link, BRIEF, viewer | known, 304))
        print(f"the board of {SIZE // 4} halls:", measure(link, "/v1/board", {}))
        reporter.terminate()


if __name__ == "__main__":
    main()
