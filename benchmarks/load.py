"""One API under a city's readings and clients. It rewrites the tables of docs/sizing.md.

python -m benchmarks.load [--only NAME]
"""

import argparse
import asyncio
import multiprocessing
import os
import resource
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
from tests.faults.servers import Lone
from tests.rig.city import fleet
from tests.rig.service import Service

from benchmarks import load_clients, load_readings
from benchmarks.load_clients import ALL_FOLLOWERS, FEW, FEW_FOLLOWERS
from benchmarks.load_sizing import sizing_rows
from benchmarks.tables import rewrite_table
from crowdgauge.site.location import Site
from crowdgauge.store.store import open_store

WARM_S, FOR_S, DRAIN_S = 3, 10, 1


class Run(NamedTuple):
    size: int
    clients: bool = True
    rule: bool = False


RUNS = {
    "500": Run(500),
    "5,000": Run(5000),
    "5,000, and an alert rule over all": Run(5000, rule=True),
    "5,000, with no clients": Run(5000, clients=False),
}


class Api(Service):
    def start(self):
        # Linux shares the cores out by session, and the load must not take the API's share.
        self.command = ["setsid", *self.command]
        super().start()


async def store_site(url, locations):
    async with open_store(url) as store:
        await store.replace_site(Site.model_validate({"locations": locations}))


def spawn(stack, target, *arguments):
    near, far = multiprocessing.Pipe()
    (process := multiprocessing.Process(target=target, args=[*arguments, far])).start()
    stack.callback(process.kill)
    far.close()
    return near, psutil.Process(process.pid)


def cpu_s(processes):
    """Each one's time on a core, and the time that the API was ready to run but had none."""
    waited_ns = int(Path(f"/proc/{processes['API'].pid}/schedstat").read_text().split()[1])
    used_s = {name: sum(each.cpu_times()[:2]) for name, each in processes.items()}
    return Counter(used_s | {"waited": waited_ns / 1e9})


def percentile(counts, share):
    return np.percentile([*counts], share, weights=[*counts.values()], method="inverted_cdf")


def measure(run):
    with ExitStack() as stack:
        redis, locations = stack.enter_context(Lone()), fleet(run.size)
        asyncio.run(store_site(redis.url, locations))
        api = stack.enter_context(Api("--redis-url", redis.url, command="api"))
        processes, pipes = {"API": api.ps, "Redis": redis.ps}, {}
        pipes["writer"], processes["writer"] = spawn(stack, load_readings.report, redis.url)
        if run.rule:
            rule = {"when": "count", "over": 30, "for_s": 600}
            api.client.put("/v1/alerts/rules/busy", json=rule).raise_for_status()
        if run.clients:
            arguments = int(api.url.rpartition(":")[2]), api.make_token()["token"], [*locations]
            pipes["clients"], processes["clients"] = spawn(stack, load_clients.attend, *arguments)
            pipes["clients"].recv()
        start = time.time() + WARM_S
        for pipe in pipes.values():
            pipe.send((start, start + FOR_S))
        time.sleep(WARM_S)
        before = cpu_s(processes)
        time.sleep(FOR_S)
        result = {name: used_s / FOR_S for name, used_s in (cpu_s(processes) - before).items()}
        result |= {"load": os.getloadavg()[0], "api_mb": api.ps.memory_info().rss / 1e6}
        result["written"] = pipes["writer"].recv() / FOR_S
        if run.clients:
            time.sleep(DRAIN_S)
            pipes["clients"].send("stop")
            delays_ms, polls_ms = pipes["clients"].recv()
            owed = result["written"] * FOR_S * (ALL_FOLLOWERS + FEW * FEW_FOLLOWERS / run.size)
            result |= {"delivered": delays_ms.total() / owed, "poll_ms": percentile(polls_ms, 99)}
            result |= {"p50_ms": percentile(delays_ms, 50), "p99_ms": percentile(delays_ms, 99)}
        assert "Traceback" not in api.output, api.output
        return result


COLUMNS = {
    "written": ",.0f",
    "delivered": ".0%",
    "p50_ms": ",.0f",
    "p99_ms": ",.0f",
    "poll_ms": ",.0f",
    "API": ".2f",
    "Redis": ".2f",
    "writer": ".2f",
    "clients": ".2f",
    "api_mb": ".0f",
    "waited": ".2f",
    "load": ".1f",
}


def row(name, result):
    return [name, *(format(result[k], how) if k in result else "" for k, how in COLUMNS.items())]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=RUNS, help="print this run, and leave the docs")
    only = parser.parse_args().only
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    results = {}
    print("locations", *COLUMNS, sep=" | ")
    for name in [only] if only else RUNS:
        results[name] = measure(RUNS[name])
        print(*row(name, results[name]), sep=" | ", flush=True)
    if not only:
        rewrite_table("sizing.md", "locations", [row(*each) for each in results.items()])
        runs = (results[name] for name in ("500", "5,000", "5,000, with no clients"))
        rewrite_table("sizing.md", "cameras", sizing_rows(*runs))


if __name__ == "__main__":
    main()
