"""Seconds back to live after each fault, by the scenarios and checks of tests/faults.

python -m benchmarks.faults [--rounds 3] [--server valkey-server]
python -m benchmarks.faults --cut-off 600      # as root, on Linux
python -m benchmarks.faults --sharing
"""

import argparse
import os
import statistics
import subprocess
import sys
from functools import partial

from tests.faults import scenarios
from tests.faults.fleet import Fleet
from tests.faults.servers import SERVER, Lone, Watched

from benchmarks import faults_cut_off, faults_sharing

WITH_ONE_REDIS = {
    "`kill -9` of a worker": scenarios.worker_killed,
    "`kill -STOP` of a worker": scenarios.worker_paused,
    "a rolling restart of workers": scenarios.workers_restarted_in_turn,
    "a rolling restart of APIs": scenarios.apis_restarted_in_turn,
    "Redis killed and restarted": scenarios.redis_killed,
    "Redis out of memory": partial(scenarios.redis_out_of_memory, over_a_minutes_end=True),
    "Redis's disk full": partial(scenarios.redis_disk_full, over_a_minutes_end=True),
}
WITH_SENTINELS = {
    "a failover, the master killed": partial(scenarios.failover, hangs=False),
    "a failover, the master hung": partial(scenarios.failover, hangs=True),
}


def measure(fleet, fault):
    waited_s = fault(fleet)
    fleet.check()
    return waited_s


def show(name, times_s):
    print(f"| {name} | {statistics.median(times_s):.1f} | {max(times_s):.1f} |", flush=True)


def measure_all(server, rounds):
    print("| fault | median, s | worst, s |\n| --- | --- | --- |")
    with Fleet(Lone(server=server)) as fleet:
        for name, fault in WITH_ONE_REDIS.items():
            show(name, [measure(fleet, fault) for _ in range(rounds)])
    for name, fault in WITH_SENTINELS.items():
        times_s = []
        for _ in range(rounds):
            with Fleet(Watched(server)) as fleet:
                times_s.append(measure(fleet, fault))
        show(name, times_s)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--server", default=SERVER)
    parser.add_argument("--cut-off", type=int, metavar="SECONDS")
    parser.add_argument("--sharing", action="store_true")
    options = parser.parse_args()
    if options.sharing:
        faults_sharing.main()
    elif not options.cut_off:
        measure_all(options.server, options.rounds)
    elif os.environ.get("IN_OWN_NETWORK"):
        faults_cut_off.main(options.cut_off)
    else:
        # So that the machine's own network is not touched.
        again = ["unshare", "--net", *sys.orig_argv]
        sys.exit(subprocess.call(again, env=os.environ | {"IN_OWN_NETWORK": "1"}))


if __name__ == "__main__":
    main()
