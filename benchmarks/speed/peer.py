"""Setting up the peer, offline and in an environment of its own, and starting it."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.rig.footage import SAMPLE
from tests.rig.processes import Process, free_port, listens, wait_for

from benchmarks.speed.meters import BYTECODE, one_core

FOLDER = SAMPLE.parent / "peer"
SCRIPT = [FOLDER / "bin/python", "-P", Path(__file__).with_name("yolo.py")]
PACKAGES = (
    "ultralytics-opencv-headless onnx onnxslim onnxscript onnxruntime openvino "
    "fastapi python-multipart uvicorn[standard]"
)
ENV = BYTECODE | {
    "YOLO_OFFLINE": "1",
    "YOLO_AUTOINSTALL": "0",
    "YOLO_VERBOSE": "0",
    "YOLO_CONFIG_DIR": str(FOLDER),
    "ORT_DISABLE_TELEMETRY": "1",
}


def times_s():
    """Give the CPU time of a frame in each of the peer's forms, installing it the first time."""
    if not (FOLDER / "times.json").exists():
        for command in (
            ["venv", "--allow-existing", FOLDER],
            ["pip", "install", "-p", FOLDER, *PACKAGES.split()],
            # With this package, importing OpenVINO reports to its maker.
            ["pip", "uninstall", "-p", FOLDER, "openvino-telemetry"],
        ):
            subprocess.run(["uv", "-q", *command], check=True)
        with one_core():
            subprocess.run([*SCRIPT, "export"], cwd=FOLDER, env=os.environ | ENV, check=True)
    return json.loads((FOLDER / "times.json").read_text())


def model(size_wh):
    """Give its quickest form, for pictures of this shape."""
    times = times_s()
    return FOLDER / min(times, key=times.get).format(384 if size_wh[0] > 1.5 * size_wh[1] else 480)


@contextmanager
def serving(command, size_wh, *arguments):
    port = free_port()
    with Process(*SCRIPT, command, model(size_wh), port, *arguments, env=ENV, cwd=FOLDER) as peer:
        wait_for(lambda: listens(port), 180, explain=lambda: peer.output)
        yield peer, f"127.0.0.1:{port}"


def command_line(source, size_wh, *settings):
    given = f"model={model(size_wh)}", f"source={source}", "classes=0", "save=False"
    return [FOLDER / "bin/yolo", "detect", "predict", *given, *settings]
