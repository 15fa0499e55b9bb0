"""How many frames a second a worker can analyse, so that it gets its fair share."""

import time

from crowdgauge.worker.analysis import Analysis

MOST_TRIALS, MOST_S = 4, 0.15


def measure_capacity(analysis: Analysis) -> float:
    # On a CPU, time that other processes took is left out.
    clock = time.perf_counter if analysis.on_gpu else time.thread_time
    times_s: list[float] = []
    # A GPU's first run is slow, as it sets up.
    while len(times_s) < MOST_TRIALS and sum(times_s[analysis.on_gpu :]) < MOST_S:
        started_at = clock()
        analysis.models.default.try_out()
        times_s.append(max(clock() - started_at, 1e-4))
    return (1 if analysis.on_gpu else len(analysis.threads)) / min(times_s)
