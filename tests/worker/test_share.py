import asyncio
import time
from pathlib import Path

import pytest
from tests.rig.models import tiny_model
from tests.rig.processes import wait_for
from tests.rig.service import hall

from crowdgauge.errors import ModelError
from crowdgauge.readings.age import judge
from crowdgauge.readings.records import Figures
from crowdgauge.readings.shares import Member
from crowdgauge.readings.tally import SLOWED, Tally
from crowdgauge.site.location import Location, Site
from crowdgauge.store.outage import Outage
from crowdgauge.store.store import open_store
from crowdgauge.vision.loaded import Models
from crowdgauge.vision.model import Model
from crowdgauge.worker.analysis import Analysis, Outcome
from crowdgauge.worker.holding import Holding
from crowdgauge.worker.share import Share
from crowdgauge.worker.watchdog import HangError, Watchdog

pytestmark = pytest.mark.anyio

TWO = {"kind": "hall", "combine": "sum", "cameras": {k: {"source": "push"} for k in ("x", "y")}}


@pytest.fixture
def analysis():
    return Analysis(Models(Model(Path("tiny"), content=tiny_model("density"))))


def counting(held):
    now = time.monotonic()
    for key in held.cameras:
        held.tally.add(key, Figures(estimate=5), now, now + 600)
    return held


def reading_of(held):
    return held.tally.report(time.monotonic(), 0).reading


async def test_edit_keeps_the_cameras_that_it_leaves_as_they_were(analysis):
    held = counting(Holding("a", Location(**TWO), analysis, lambda: None))
    before = dict(held.cameras)
    held.amend(Location(**TWO, name="New", capacity=20, hours={"mon-sun": "00:00-24:00"}))
    assert held.cameras == before
    assert (reading_of(held).name, reading_of(held).occupancy) == ("New", 0.5)
    turned = TWO["cameras"] | {"y": {"source": "push", "rotate": 90}}
    held.amend(Location(**TWO | {"cameras": turned}))
    assert [held.cameras[key] is before[key] for key in "xy"] == [True, False]
    assert (reading_of(held).status, reading_of(held).count) == ("partial", 5)
    # A frame that was on its way must not be counted under the new settings.
    assert before["y"].feed.check(0)
    held.close()


async def test_camera_says_when_its_rate_is_lowered_and_when_it_no_longer_is(analysis):
    held = counting(Holding("a", Location(**hall("push")), analysis, lambda: None))
    feed, reasons = held.cameras["main"].feed, []
    feed.interval_s = 0.2
    held.weigh_rates()
    for analysed in (48, 20, 38, 50):
        feed.offered += 50
        held.tally.cameras["main"].frames += analysed
        reasons.append((held.weigh_rates(), reading_of(held).cameras[0].reason))
    assert reasons == [(0, None), (1, SLOWED), (1, SLOWED), (0, None)]
    held.close()


async def test_frames_from_before_a_machine_slept_are_forgotten(analysis, redis_server):
    async with open_store(redis_server.url) as store:
        await store.replace_site(Site(locations={"a": hall("push")}))
        share = Share(store, "one", Member(capacity=1, pools=(None,)), analysis, lambda _: None)
        running = asyncio.create_task(share.run(Outage()))
        held = counting(await asyncio.to_thread(wait_for, lambda: share.held.get("a")))
        # As on waking: Redis's clock has gone on for an hour, and this one has not.
        store.connection.earliest_s -= 3600
        store.connection.latest_s -= 3600
        await asyncio.to_thread(wait_for, lambda: reading_of(held).status == "no_data")
        share.leave()
        await running
        held.close()


def test_report_dated_by_a_clock_that_was_ahead_is_not_live():
    tally = Tally("a", location := Location(**hall("push")))
    tally.add("main", Figures(estimate=5), 0, 6)
    statuses = [judge("a", location, tally.report(0, 5000), now).status for now in (5001, 1400)]
    assert statuses == ["live", "no_data"]


def test_gpu_that_fails_every_run_ends_the_worker(analysis, monkeypatch):
    def fail():
        raise ModelError("an illegal memory access was encountered")

    def look(times):
        for _ in range(times):
            watchdog.look()
            wait_for(lambda: not watchdog.trial.is_alive())

    analysis.on_gpu, watchdog = True, Watchdog(analysis, list, 60)
    look(30)
    monkeypatch.setattr(analysis.models.default, "try_out", fail)
    with pytest.raises(HangError, match="GPU"):
        look(30)


async def test_moved_camera_with_no_shapes_never_reads_as_an_empty_room(analysis):
    held = Holding("a", Location(**hall("push")), analysis, lambda: None)
    camera, now, found = held.cameras["main"], time.monotonic(), []
    camera.aim.moved = True
    for ago_s, people in [(40, 3), (30, 0), (0, 0)]:
        camera._use(now - ago_s, now + 600, Outcome(Figures(estimate=people, cover=0), None))
        found.append(reading_of(held).cameras[0])
    assert [each.status for each in found] == ["live", "live", "no_data"]
    assert all("has been moved" in each.reason for each in found)
    held.close()
