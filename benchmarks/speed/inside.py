"""Where a worker's time and memory go, and the network by itself."""

import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from tests.rig.footage import still
from tests.rig.processes import Process
from tests.rig.service import RedisServer, Service

from benchmarks.speed.cameras import FULL_HD, Cameras, halls, playing, watch
from benchmarks.speed.meters import BYTECODE, OURS, PEER
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import open_session

STOPWATCH = [sys.executable, "-P", Path(__file__).with_name("stopwatch.py")]
MORE_CAMERAS = 3


def _watch_worker(url, cameras):
    """Give the share of its time that is neither decoding nor the network, and its megabytes."""
    with RedisServer() as redis, tempfile.TemporaryDirectory() as folder:
        store = "--redis-url", redis.url
        with (
            Service(*store, command="api", locations=halls(url, cameras), env=BYTECODE) as api,
            Process(*STOPWATCH, "worker", *store, "--data-dir", folder, env=BYTECODE) as worker,
            api.socket() as link,
        ):

            def spent_s():
                return np.array(re.findall(r"spent (\S+) (\S+)\n", worker.output)[-1], float)

            total_s, counted_s = watch(link, cameras, spent_s).cpu_s
            return 1 - counted_s / total_s, worker.ps.memory_info().rss / 1e6


def worker():
    with playing(one := Cameras(1, FULL_HD, 25, 5)) as url:
        rest, one_mb = _watch_worker(url, one)
        _, more_mb = _watch_worker(url, one._replace(number=1 + MORE_CAMERAS))
    yield OURS, "the rest", 100 * rest
    yield OURS, "memory", one_mb
    yield OURS, "memory a camera", (more_mb - one_mb) / MORE_CAMERAS


def _cpu_s(work):
    started_s = time.thread_time()
    work()
    return time.thread_time() - started_s


def network():
    import torch

    from crowdgauge_models.export import OPSET, Served
    from crowdgauge_models.networks import NETWORKS

    picture = np.array(still().resize((1024, 768)))
    served = Served(NETWORKS["csrnet"](pretrained=False)).eval()
    program = torch.onnx.export(
        served, (torch.from_numpy(picture[None]),), opset_version=OPSET, verbose=False
    )
    csrnet = open_session(program.model_proto.SerializeToString(), "csrnet", "cpu")
    feed = {csrnet.get_inputs()[0].name: picture[None]}
    yield PEER, "network", 1 / _cpu_s(lambda: csrnet.run(None, feed))
    for figure, model in (("network", Model()), ("network in FP32", Model(precision="FP32"))):
        yield OURS, figure, 1 / median(_cpu_s(lambda m=model: m.run([picture])) for _ in range(11))
