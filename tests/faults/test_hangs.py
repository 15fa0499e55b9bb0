import time
from datetime import datetime
from pathlib import Path

import pytest
from tests.faults.fleet import DEADLINE_S, small_clip
from tests.rig.footage import clip
from tests.rig.models import tiny_model
from tests.rig.processes import wait_for
from tests.rig.service import Service, hall


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sabotage")


@pytest.fixture(scope="module")
def service(folder):
    (model := folder / "model.onnx").write_bytes(tiny_model("density", people=7))
    env = {
        "PYTHONPATH": str(Path(__file__).parent / "saboteur"),
        "SABOTAGE": str(folder),
        "CROWDGAUGE_HANG_TIMEOUT": "5",
    }
    with Service("--model", model, locations={"a": hall(small_clip(), fps=2)}, env=env) as running:
        yield running


def wait_for_new_frame(service):
    since = time.time()

    def is_new(reading):
        taken = reading["observed_at"]
        return taken and since < datetime.fromisoformat(taken).timestamp() <= time.time()

    assert service.wait_until("a", is_new, DEADLINE_S)["count"] == 7


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("decoder hangs", "the decoder hung"),
        ("model hangs", "the model has hung"),
        ("decoder hangs with the GIL", "Timeout"),
    ],
)
def test_fault_is_named_and_counting_resumes_whatever_the_wall_clock(service, folder, fault, said):
    wait_for_new_frame(service)
    known = len(service.output)
    (folder / fault).touch()
    wait_for(lambda: said in service.output[known:], DEADLINE_S, explain=lambda: service.output)
    wait_for_new_frame(service)
    assert ("starting it again" in service.output[known:]) == (fault != "decoder hangs")


def test_camera_that_always_crashes_the_decoder_costs_one_restart(service, recorder):
    recorder.play("poison", clip(filters="scale=128:96"))
    known = len(service.output)
    service.client.put("/v1/site/locations/b", json=hall(recorder.url("poison"))).raise_for_status()
    service.wait_out("b", "crashed a worker.*1 min", DEADLINE_S)
    wait_for_new_frame(service)
    said = service.output[known:]
    assert (said.count("starting it again"), said.count("Segmentation fault")) == (1, 1)
