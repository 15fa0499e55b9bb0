"""Jobs that come to nothing. One that ends well is in the dashboard's tests."""

import psutil
import pytest
from tests.rig.models import tiny_model
from tests.rig.processes import COMMAND, Process, wait_for
from tests.rig.service import RedisServer, Service, hall
from tests.rig.teaching import keep, wait_for_trainer

from crowdgauge.store.teaching.jobs import QUEUE_KEY, TRAINER_KEY

JOBS, LESSON = "/v1/teaching/jobs", {"cameras": ["a/main"]}


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worker")
    (model := folder / "tiny.onnx").write_bytes(tiny_model("density"))
    with (
        RedisServer() as redis,
        Service("--redis-url", redis.url, command="api", locations={"a": hall("push")}) as api,
        Process(
            *(COMMAND, "worker", "--redis-url", redis.url, "--model", model),
            env={"TMPDIR": str(folder)},
        ) as worker,
    ):
        for _ in range(5):
            keep(api, "a", heads=[[0.5, 0.5]])
        wait_for_trainer(api)
        yield api, worker, redis, folder
        assert "Traceback" not in api.output + worker.output


def start(api, worker):
    """Give the job's path, and its process, which is held still."""
    job = api.client.post(JOBS, json=LESSON).raise_for_status().json()
    return f"{JOBS}/{job['id']}", held_child(worker)


def held_child(worker):
    def adapting():
        return [each for each in worker.ps.children() if "adapt" in each.cmdline()]

    [child] = wait_for(adapting, 60, 0.02, explain=lambda: worker.output)
    child.suspend()
    return child


def test_cancelled_job_stops_its_process_and_leaves_no_frames(rig):
    api, worker, redis, folder = rig
    job, child = start(api, worker)
    wait_for(lambda: child.nice() > worker.ps.nice())
    assert len(list(folder.rglob("*.jpg"))) == 5
    assert api.client.post(JOBS, json=LESSON).status_code == 409
    assert api.client.put(f"{job}/switch").status_code == 409
    assert api.client.post(f"{job}/cancel").json()["status"] == "cancelled"
    wait_for(lambda: not redis.client.exists(QUEUE_KEY))
    assert (child.is_running(), list(folder.rglob("*.jpg"))) == (False, [])


def test_job_whose_worker_dies_is_made_again_and_a_failure_gives_its_cause(rig):
    api, worker, redis, folder = rig
    job, child = start(api, worker)
    worker.kill()
    child.kill()
    psutil.wait_procs([child], 5)
    # What half a minute of silence does.
    [(cursor, _)] = redis.client.xrange(QUEUE_KEY)
    redis.client.xclaim(QUEUE_KEY, "workers", "dead", 0, [cursor], idle=60_000)
    redis.client.delete(TRAINER_KEY)
    assert "`train` extra" in api.client.post(JOBS, json=LESSON).json()["detail"]
    worker.start()
    wait_for(lambda: api.client.get(job).json()["status"] == "failed", 600, 1)
    [failed] = api.client.get(JOBS).json()
    assert (failed["attempt"], "cannot be adapted" in failed["reason"]) == (2, True)
    wait_for(lambda: not list(folder.glob("crowdgauge-teaching-*")))
