"""ONNX Runtime's WebGPU plug-in: any maker's GPU, through Vulkan, Metal or Direct3D."""

import os
import sys
import threading
from functools import cache
from typing import Any, NamedTuple

import onnxruntime

from crowdgauge.errors import DeviceError
from crowdgauge.vision.vulkan import best_gpu

PROVIDER = "WebGpuExecutionProvider"
# For tests. A software adapter is far slower than the CPU's own code.
ALLOW_SOFTWARE = "CROWDGAUGE_ALLOW_SOFTWARE_GPU"
OPTIONS = {"powerPreference": "high-performance", "enableMatmulFp32Accumulation": "1"}
# Sessions share one queue, and two that use it at once crash the process.
TURN = threading.RLock()


class Adapter(NamedTuple):
    device: Any
    # None for software.
    gpu: str | None


@cache
def find_adapter() -> Adapter:
    try:
        import onnxruntime_ep_webgpu as plugin
    except ImportError:
        raise DeviceError("its plug-in is missing; install this package's `webgpu` extra") from None
    gpu: str | None = "the GPU"
    if sys.platform == "linux":
        gpu = best_gpu()
        if gpu:
            # Or a GPU that WebGPU finds too old would give way to software.
            os.environ.setdefault("VK_LOADER_DRIVERS_DISABLE", "*lvp*,*swiftshader*")
        elif os.environ.get(ALLOW_SOFTWARE) != "1":
            raise DeviceError("Vulkan finds no GPU, only software; install the GPU's own driver")
        # The plug-in seeks GPUs in /sys, where a container or a virtual machine may show none.
        os.environ["ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER"] = "1"
    onnxruntime.register_execution_provider_library(PROVIDER, plugin.get_library_path())
    for device in onnxruntime.get_ep_devices():
        if device.ep_name == PROVIDER:
            return Adapter(device, gpu)
    raise DeviceError("no GPU was found; check its driver")


class WebGpuSession(onnxruntime.InferenceSession):  # type: ignore[misc]
    def __init__(self, content: bytes, options: onnxruntime.SessionOptions) -> None:
        with TURN:
            options.add_provider_for_devices([find_adapter().device], OPTIONS)
            super().__init__(content, options, enable_fallback=False)
        if PROVIDER not in self.get_providers():
            raise DeviceError("WebGPU did not start; check the GPU's driver")

    def run(self, *arguments: Any) -> Any:
        with TURN:
            return super().run(*arguments)

    def __del__(self) -> None:
        # Giving back its buffers uses the queue too.
        with TURN:
            self.__dict__.clear()
