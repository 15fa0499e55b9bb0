"""Taking measurements that mean something on a shared machine."""

import os
import resource
import subprocess
import time
from contextlib import contextmanager

from tests.rig.footage import SAMPLE
from tests.rig.processes import CLEAN_ENV

OURS, PEER = "Crowdgauge", "peer"
# Both sides keep their compiled Python, as they would on a user's machine.
BYTECODE = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(SAMPLE.parent / "bytecode")}


@contextmanager
def one_core():
    """Hold what is started here to one core. No thread then spends time waiting for another."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def cpu_s(process):
    """Give the CPU time of a running process and its children."""
    family = [process.ps, *process.ps.children(recursive=True)]
    return sum(sum(each.cpu_times()[:2]) for each in family)


def run_to_end(command, env):
    """Give a command's time on the clock and on the CPU."""

    def times_s():
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = times_s()
    subprocess.run(command, env=CLEAN_ENV | env, check=True, capture_output=True)
    return [end - start for start, end in zip(before, times_s(), strict=True)]
