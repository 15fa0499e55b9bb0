"""ONNX Runtime sessions, on a device that has been seen to work."""

import ctypes
import os
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as native

from crowdgauge.errors import DeviceError, ModelError
from crowdgauge.vision.card import INPUT, SHIPPED
from crowdgauge.vision.webgpu import WebGpuSession, find_adapter

type Device = Literal["cpu", "cuda", "webgpu"]
type DeviceChoice = Literal["auto", "cpu", "cuda", "webgpu"]

CUDA = "CUDAExecutionProvider"
TRIAL = np.zeros((1, 64, 64, 3), np.uint8)
# The key by which a tensor names a file, after the last byte of its length, however that is padded.
EXTERNAL_DATA = re.compile(rb"location(?<=[\x00\x08]location)")
# ONNX Runtime's exceptions have no common parent, and its releases add more.
FAILURES: Any = (
    RuntimeError,
    *(
        each
        for each in vars(native).values()
        if isinstance(each, type) and issubclass(each, Exception)
    ),
)

onnxruntime.set_default_logger_severity(3)


def choose_device(choice: DeviceChoice) -> tuple[Device, str]:
    """Give the device to use, and a phrase that says which it is and why."""
    causes = []
    for device, (title, find) in GPUS.items():
        if choice in {"auto", device}:
            try:
                where = find(choice)
                _try_out(device)
            except DeviceError as error:
                if choice == device:
                    refusal = f"{title} does not work here: {error}; or use --device cpu"
                    raise DeviceError(refusal) from error
                causes.append(f"no {title}: {error}")
            else:
                return device, f"{where}, by {title}"
    return "cpu", "the CPU" + "".join(f" ({cause})" for cause in causes)


def open_session(content: bytes, name: str, device: Device) -> onnxruntime.InferenceSession:
    if EXTERNAL_DATA.search(content):
        raise ModelError(f"model {name} keeps weights in other files; export it as one file")
    try:
        return OPENERS[device](content, session_options())
    except FAILURES as error:
        raise ModelError(f"model {name} does not load ({error}); export it again") from error


def open_half_session(content: bytes, name: str, device: Device) -> onnxruntime.InferenceSession:
    """Open in FP16 a model that `open_session` has accepted, and see that the GPU can run it."""
    # Importing onnx would slow every start on a CPU.
    from crowdgauge.vision.half import halve

    options = session_options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    try:
        with TemporaryDirectory() as folder:
            options.optimized_model_filepath = str(folded := Path(folder, "folded.onnx"))
            _open_on_cpu(content, options)
            session = open_session(halve(folded.read_bytes()), name, device)
        session.run(None, {INPUT: TRIAL})
    except (ModelError, OSError, *FAILURES) as error:
        raise DeviceError(f"FP16 does not work here ({error.__cause__ or error})") from error
    return session


def session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    # A model must not read this machine's files, so any that it names are sought in no folder.
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", os.devnull
    )
    options.add_session_config_entry("session.load_model_format", "ONNX")
    # Callers run one inference a core, which does more than threads within one would.
    options.intra_op_num_threads = 1
    # A plan for each input shape would hold a block of memory for each.
    options.enable_mem_pattern = False
    return options


def _open_on_cpu(
    content: bytes, options: onnxruntime.SessionOptions
) -> onnxruntime.InferenceSession:
    providers = ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(content, options, providers, enable_fallback=False)


def _open_on_cuda(
    content: bytes, options: onnxruntime.SessionOptions
) -> onnxruntime.InferenceSession:
    providers = [(CUDA, {"cudnn_conv_algo_search": "HEURISTIC"})]
    session = onnxruntime.InferenceSession(content, options, providers, enable_fallback=False)
    # When CUDA's libraries are missing, ONNX Runtime moves to the CPU and raises nothing.
    if CUDA not in session.get_providers():
        raise DeviceError("CUDA 13 or cuDNN 9 does not load; install this package's `gpu` extra")
    return session


def _find_cuda(choice: DeviceChoice) -> str:
    if CUDA not in onnxruntime.get_available_providers():
        raise DeviceError("ONNX Runtime has no CUDA build for this platform")
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        raise DeviceError("no NVIDIA driver was found; a GPU needs one installed") from None
    # It prints what it could not load, which would spoil a command's JSON.
    with redirect_stdout(sys.stderr):
        onnxruntime.preload_dlls()
    return "the GPU"


def _find_webgpu(choice: DeviceChoice) -> str:
    try:
        gpu = find_adapter().gpu
    except FAILURES as error:
        raise DeviceError(f"its plug-in does not load ({error}); install it again") from error
    if gpu is None and choice == "auto":
        raise DeviceError("its only adapter is software")
    return gpu or "a software adapter"


def _try_out(device: Device) -> None:
    try:
        open_session(SHIPPED.read_bytes(), SHIPPED.name, device).run(None, {INPUT: TRIAL})
    except (ModelError, *FAILURES) as error:
        cause = error.__cause__ or error
        raise DeviceError(f"a trial run failed ({cause}); check the GPU's driver") from error


OPENERS: dict[Device, Callable[[bytes, onnxruntime.SessionOptions], onnxruntime.InferenceSession]]
OPENERS = {"cpu": _open_on_cpu, "cuda": _open_on_cuda, "webgpu": WebGpuSession}
# In the order that `auto` tries them: each one's title, and what names its GPU or refuses.
GPUS: dict[Device, tuple[str, Callable[[DeviceChoice], str]]] = {
    "cuda": ("CUDA", _find_cuda),
    "webgpu": ("WebGPU", _find_webgpu),
}
