"""The GPU's code, on whatever Vulkan has here. Chromium brings a software adapter."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import pytest
from tests.rig.footage import MANY, still
from tests.rig.models import cabin, tiny_model

from crowdgauge.vision.card import INPUT, SHIPPED
from crowdgauge.vision.half import halve
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import open_half_session

SWIFTSHADER = next(Path("/usr/lib").glob("chromium*/vk_swiftshader_icd.json"), None)
software = pytest.mark.skipif(SWIFTSHADER is None, reason="there is no software Vulkan")
COMPARE = """
import sys
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from crowdgauge.vision import runtime
from crowdgauge.vision.model import Model

assert runtime.choose_device("auto")[0] != "webgpu"
assert runtime.choose_device("webgpu") == ("webgpu", "a software adapter, by WebGPU")
pictures = list(np.load(sys.argv[1]))
models = [Model(precision="FP32"), *(Model(device="webgpu", precision=p) for p in (None, "FP16"))]
assert models[1].precision == "FP32"
with ThreadPoolExecutor() as pool:
    wanted, *found = pool.map(lambda m: [maps.density.sum() for maps in m.run(pictures)], models)
assert min(wanted) > 0.5
np.testing.assert_allclose(found, [wanted] * 2, rtol=0.02)

options = runtime.session_options()
options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
session = runtime.WebGpuSession(runtime.SHIPPED.read_bytes(), options)
for part in session.get_provider_graph_assignment_info():
    if part.ep_name == "CPUExecutionProvider":
        print(*(node.op_type for node in part.get_nodes()))
"""


def python(code, *arguments, **variables):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def people():
    return np.stack([still(number).crop((320, 128, 704, 384)) for number in MANY[::6]])


@software
def test_webgpu_counts_as_the_cpu_does_and_leaves_it_only_sizes_to_work_out(tmp_path):
    np.save(path := tmp_path / "a.npy", people())
    result = python(
        COMPARE, path, VK_DRIVER_FILES=str(SWIFTSHADER), CROWDGAUGE_ALLOW_SOFTWARE_GPU="1"
    )
    assert result.returncode == 0, result.stderr
    assert set(result.stdout.split()) <= {"Shape", "Squeeze", "Add", "Div", "Reshape", "Gather"}


@software
@pytest.mark.parametrize(("driver", "cause"), [(SWIFTSHADER, "only software"), ("none", "driver")])
def test_webgpu_is_refused_without_a_gpu(driver, cause):
    code = "from crowdgauge.vision.runtime import choose_device; choose_device('webgpu')"
    error = python(code, VK_DRIVER_FILES=str(driver)).stderr.splitlines()[-1]
    assert "DeviceError: WebGPU does not work here" in error
    assert cause in error


def test_half_precision_keeps_the_count():
    [density] = open_half_session(SHIPPED.read_bytes(), "light", "cpu").run(
        ["density"], {INPUT: people()}
    )
    wanted = [maps.density.sum() for maps in Model(precision="FP32").run(list(people()))]
    np.testing.assert_allclose(density.sum(axis=(1, 2)), wanted, rtol=0.01)


def test_only_the_layer_that_gives_the_maps_stays_in_full_precision():
    graph = onnx.shape_inference.infer_shapes(onnx.load_from_string(halve(SHIPPED.read_bytes())))
    kinds = {each.name: each.type.tensor_type.elem_type for each in graph.graph.value_info}
    layers = Counter(kinds[node.output[0]] for node in graph.graph.node if node.op_type == "Conv")
    # The network runs twice: on the picture, and on a smaller copy.
    assert layers[onnx.TensorProto.FLOAT] == 2
    assert layers[onnx.TensorProto.FLOAT16] > 20


def test_batch_that_does_not_fit_runs_in_parts():
    graph = onnx.load_from_string(content := tiny_model("cover"))
    graph.graph.input[0].type.tensor_type.shape.dim[0].dim_value = 1
    pictures = [np.asarray(cabin(state)) for state in (3, 0, 2)]
    wanted, found = (
        [maps.cover for maps in Model(content=each).run(pictures)]
        for each in (content, graph.SerializeToString())
    )
    np.testing.assert_allclose(found, wanted, atol=1e-6)
