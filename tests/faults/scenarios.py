"""The faults. Each leaves the fleet whole again, and gives the seconds that it took to be live."""

import resource
import time
from pathlib import Path

from tests.faults.fleet import PEOPLE
from tests.rig.processes import wait_for, watch


def worker_killed(fleet):
    victim = fleet.lose(fleet.workers[0])
    fleet.witness.mark()
    victim.kill()
    waited_s = fleet.back_to_live()
    victim.start()
    fleet.wait_for(lambda: victim.probe("/readyz") == 200)
    fleet.settle()
    return waited_s


def worker_paused(fleet):
    victim = fleet.workers[1]
    fleet.witness.mark()
    victim.ps.suspend()
    waited_s = fleet.back_to_live()
    victim.ps.resume()
    fleet.settle()
    return waited_s


def workers_restarted_in_turn(fleet):
    fleet.witness.mark()
    for worker in fleet.workers:
        assert worker.stop(60) == 0
        worker.start()
        fleet.wait_for(lambda worker=worker: worker.probe("/readyz") == 200)
    fleet.settle()
    return fleet.back_to_live()


def apis_restarted_in_turn(fleet):
    fleet.witness.mark()
    for api in fleet.apis:
        assert api.stop(60) == 0
        api.start()
        api.client.get("/readyz").raise_for_status()
    return fleet.back_to_live()


def redis_killed(fleet):
    """It is down as a minute closes."""
    ends_at = near_a_minutes_end(3)
    fleet.redis.kill()
    fleet.wait_for(lambda: {each.probe("/readyz") for each in fleet.workers} == {503})
    assert {each.probe("/healthz") for each in fleet.workers} == {200}
    assert fleet.apis[0].client.get("/v1/locations").status_code == 503
    wait_for(lambda: time.time() > ends_at + 2)
    fleet.witness.mark()
    fleet.redis.start()
    waited_s = fleet.back_to_live()
    fleet.settle()
    return waited_s


def failover(fleet, *, hangs):
    """The master dies with a minute and alerts that it has acknowledged, and no replica has."""
    watched, ends_at = fleet.redis, near_a_minutes_end(6)
    fleet.add_rule("later", for_s=3)
    watched.stall_replication()
    fleet.wait_for(lambda: all(ends_at - 60 in fleet.history(key) for key in PEOPLE))
    fleet.wait_for(lambda: watched.client.hlen("crowdgauge:alerts:active") == 2 * len(PEOPLE))
    # Time for them to be sent, if they were going to be.
    assert set(watch(lambda: len(fleet.raised()), 2)) == {len(PEOPLE)}
    fleet.witness.mark()
    watched.master.ps.suspend() if hangs else watched.master.kill()
    watched.replica.ps.resume()
    assert watched.replica.client.hlen("crowdgauge:alerts:active") == len(PEOPLE)
    watched.master, watched.replica = watched.replica, watched.master
    waited_s = fleet.back_to_live()
    fleet.settle()
    return waited_s


def redis_out_of_memory(fleet, *, over_a_minutes_end=False):
    """Readings go on meanwhile, so the wait is timed from the start."""
    ends_at = near_a_minutes_end(3) if over_a_minutes_end else 0
    fleet.witness.mark()
    fleet.redis.client.config_set("maxmemory", 1)
    _wait_until_refused(fleet, "out of memory")
    # Longer than a lease.
    watch(lambda: None, max(9, ends_at + 3 - time.time()))
    waited_s = fleet.back_to_live()
    fleet.redis.client.config_set("maxmemory", 0)
    fleet.put("receivers/spare", fleet.inbox.webhook("spare")).raise_for_status()
    return waited_s


def redis_disk_full(fleet, *, over_a_minutes_end=False):
    """Its files may grow no more, which needs no root to arrange."""
    ends_at = near_a_minutes_end(3) if over_a_minutes_end else 0
    [log] = Path(fleet.redis.folder.name).glob("appendonlydir/*.incr.aof")
    fleet.redis.ps.rlimit(resource.RLIMIT_FSIZE, (log.stat().st_size, resource.RLIM_INFINITY))
    _wait_until_refused(fleet, "cannot write to its disk")
    fleet.wait_for(lambda: all("cannot write to its disk" in e.output for e in fleet.workers))
    fleet.wait_for(lambda: fleet.apis[0].reading("a")["status"] == "no_data")
    wait_for(lambda: time.time() > ends_at + 3)
    fleet.witness.mark()
    fleet.redis.ps.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    waited_s = fleet.back_to_live()
    fleet.settle()
    return waited_s


def near_a_minutes_end(before_s):
    """Wait until a minute is about to end, and give the time at which it does."""
    ends_at = int(time.time() + before_s) // 60 * 60 + 60
    wait_for(lambda: time.time() > ends_at - before_s, 120)
    return ends_at


def _wait_until_refused(fleet, cause):
    def is_refused():
        reply = fleet.put("receivers/spare", fleet.inbox.webhook("spare"))
        return reply.status_code == 507 and cause in reply.json()["detail"]

    fleet.wait_for(is_refused)
