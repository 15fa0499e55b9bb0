"""Photos and video files, through the API and the command line."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import av
import httpx
from tests.rig.footage import SAMPLE, encoded, ffmpeg, still
from tests.rig.processes import COMMAND
from tests.rig.service import Service

from benchmarks.speed import peer
from benchmarks.speed.cameras import FULL_HD, footage
from benchmarks.speed.meters import BYTECODE, OURS, PEER, cpu_s, one_core, run_to_end

SIZES = {"small": (640, 480), "large": (4000, 3000)}
POSTS = {1: 20, 32: 64}
PHOTOS, PHOTO_WH = 1000, (768, 576)
VIDEO_S, VIDEO_FPS = 120, 25


@contextmanager
def _peers_api():
    with (
        peer.serving("answer", SIZES["small"]) as (process, host),
        httpx.Client(base_url=f"http://{host}") as process.client,
    ):
        yield process


def _posts_a_cpu_second(server, jpeg, clients):
    def post(_):
        server.client.post("/v1/count", files={"image": jpeg}, timeout=120).raise_for_status()

    post(None)
    before_s = cpu_s(server)
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(post, range(POSTS[clients])))
    return POSTS[clients] / (cpu_s(server) - before_s)


def post():
    with one_core(), Service(env=BYTECODE) as ours, _peers_api() as peers:
        for name, size_wh in SIZES.items():
            jpeg = encoded(still().resize(size_wh), quality=90)
            for clients in POSTS:
                for side, server in ((OURS, ours), (PEER, peers)):
                    yield (
                        side,
                        f"post {name}, {clients}",
                        _posts_a_cpu_second(server, jpeg, clients),
                    )


def _commands(source, size_wh, *peers_settings):
    yield OURS, ([COMMAND, "count", source], BYTECODE)
    yield PEER, (peer.command_line(source, size_wh, *peers_settings), peer.ENV)


def folder():
    with tempfile.TemporaryDirectory() as photos, av.open(SAMPLE) as file, one_core():
        jpegs = (encoded(each.to_image(), quality=90) for each in file.decode(video=0))
        for number, jpeg in enumerate(islice(cycle(jpegs), PHOTOS)):
            Path(photos, f"{number}.jpg").write_bytes(jpeg)
        for side, command in _commands(photos, PHOTO_WH):
            yield side, "folder", PHOTOS / run_to_end(*command)[1]


def video():
    with tempfile.NamedTemporaryFile(suffix=".mp4") as file:
        looped = "-stream_loop", -1, "-i", footage(FULL_HD, VIDEO_FPS)
        ffmpeg(*looped, "-t", VIDEO_S, "-c", "copy", file.name)
        with one_core():
            for side, command in _commands(file.name, FULL_HD, f"vid_stride={VIDEO_FPS}"):
                yield side, "video", VIDEO_S / run_to_end(*command)[1]


def cold():
    with tempfile.NamedTemporaryFile(suffix=".jpg") as file:
        Path(file.name).write_bytes(encoded(still(), quality=90))
        for side, command in _commands(file.name, PHOTO_WH):
            yield side, "cold", min(run_to_end(*command)[0] for _ in range(4))
