"""Asking Vulkan for its GPUs. WebGPU does not say whether it runs on one or on an imitation."""

import ctypes
import os
import struct
from ctypes import byref, c_uint32, c_void_p

from crowdgauge.errors import DeviceError

# VkPhysicalDeviceType, best first: discrete, integrated, virtual. The rest are not GPUs.
GPU_KINDS = (2, 1, 3)
MOST_ADAPTERS = 32
# A VkInstanceCreateInfo that asks for nothing, and the kind and name in VkPhysicalDeviceProperties.
PLAIN_INSTANCE = struct.pack("I60x", 1)
PROPERTIES = struct.Struct("16xI256s1024x")


def best_gpu() -> str | None:
    """Give its name, or None where Vulkan has only software, such as Mesa's llvmpipe."""
    if "XDG_RUNTIME_DIR" not in os.environ:
        # Or Mesa looks for a desktop, and prints errors on finding none.
        os.environ.setdefault("NODEVICE_SELECT", "1")
    try:
        vulkan = ctypes.CDLL("libvulkan.so.1")
    except OSError:
        raise DeviceError("Vulkan's loader was not found; install libvulkan1") from None
    instance, count = c_void_p(), c_uint32(MOST_ADAPTERS)
    if vulkan.vkCreateInstance(PLAIN_INSTANCE, None, byref(instance)):
        raise DeviceError("no Vulkan driver was found; install the GPU's own")
    adapters, names = (c_void_p * MOST_ADAPTERS)(), {}
    failed = vulkan.vkEnumeratePhysicalDevices(instance, byref(count), adapters) < 0
    for adapter in [] if failed else adapters[: count.value]:
        properties = ctypes.create_string_buffer(PROPERTIES.size)
        vulkan.vkGetPhysicalDeviceProperties(c_void_p(adapter), properties)
        kind, name = PROPERTIES.unpack(properties.raw)
        names[kind] = name.partition(b"\0")[0].decode(errors="replace")
    vulkan.vkDestroyInstance(instance, None)
    return next((names[kind] for kind in GPU_KINDS if kind in names), None)
