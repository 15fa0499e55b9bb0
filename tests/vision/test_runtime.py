import ctypes
from contextlib import suppress

import onnxruntime
import pytest
from onnxruntime.capi import onnxruntime_pybind11_state as native

from crowdgauge.errors import DeviceError, ModelError
from crowdgauge.vision import runtime


def test_gpu_that_is_reset_is_a_failure_of_the_model(model, monkeypatch):
    def reset(*_):
        raise native.DeviceReset

    monkeypatch.setattr(model.session, "run", reset)
    with pytest.raises(ModelError, match="failed on the"):
        model.try_out()


def test_driver_without_cudas_libraries_leaves_standard_output_alone(monkeypatch, capsys):
    load = ctypes.CDLL
    monkeypatch.setattr(ctypes, "CDLL", lambda name: name == "libcuda.so.1" or load(name))
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [runtime.CUDA])
    with suppress(DeviceError):
        runtime.choose_device("cuda")
    assert capsys.readouterr().out == ""
