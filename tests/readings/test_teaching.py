from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from crowdgauge.readings.teaching.checks import SpotCheck, in_force, setting_of, trust_from
from crowdgauge.readings.teaching.job import LOST_S, Job
from crowdgauge.readings.teaching.keeping import Keeping
from crowdgauge.readings.teaching.outcome import compare_counts, compare_states
from crowdgauge.site.camera import Camera
from crowdgauge.site.location import Location

MONDAY = datetime(2027, 1, 4, tzinfo=UTC)
HALF = ((0, 0), (1, 0), (1, 1))


def checks(*pairs, setting="a"):
    return [
        SpotCheck(id="", taken_at=MONDAY, setting=setting, found=found, true=true)
        for found, true in pairs
    ]


@pytest.mark.parametrize(
    ("pairs", "verdict", "error"),
    [
        ([(9, 2)] * 4, "too_few", 7),
        ([(3, 2)] * 5, "good", 1),
        ([(55, 60)] * 5, "good", 5),
        ([(8, 10), (12, 10)] * 3, "needs_teaching", 2),
        ([("state1", "state1")] * 4 + [("state1", "state2")], "good", 0.2),
        ([("state1", "state1")] * 3 + [("state1", "state2")] * 2, "needs_teaching", 0.4),
    ],
)
def test_camera_is_judged_by_its_spot_checks(pairs, verdict, error):
    trust = trust_from(checks(*pairs))
    assert (trust.verdict, trust.error, trust.checks) == (verdict, error, len(pairs))


def test_only_the_latest_checks_of_the_present_setting_count():
    made = checks(*[(0, 9)] * 5, *[(9, 9)] * 20) + checks((0, 9), setting="b")
    assert trust_from(in_force(made, "a")).error == 0


def test_checks_lapse_with_what_changes_the_count():
    def setting(model="model", source="rtsp://cam.example/1", **camera):
        return setting_of(Camera(source=source, **camera), "hall", model)

    assert setting(zones={"queue": HALF}, username="a", password="new") == setting()
    others = setting(ignore=(HALF,)), setting("another"), setting(source="rtsp://cam.example/2")
    assert setting() not in others


@pytest.mark.parametrize(
    ("hours", "start", "every_s"),
    [
        (None, MONDAY, 3600),
        ({"mon-fri": "09:00-15:00"}, MONDAY, 900),
        ({"mon-fri": "09:00-15:00"}, MONDAY - timedelta(days=2), 900),
    ],
)
def test_frames_are_spread_over_opening_hours(hours, start, every_s):
    hall = Location(kind="hall", timezone="UTC", hours=hours, cameras={"a": {"source": "push"}})
    plan = Keeping.spread(hall, 24, timedelta(days=1), start)
    assert plan.every_s == pytest.approx(every_s, rel=0.01)
    late = start + timedelta(hours=5)
    assert plan.after_one(late).next_at == late + timedelta(seconds=plan.every_s)
    assert plan.model_copy(update={"left": 1}).after_one(late) is None


@pytest.mark.parametrize(
    ("before", "after", "better"),
    [
        # The old model's misses and false heads cancel, by luck.
        ([[-3, 3], [-4, 3], [3, -3], [-2, 2]], [[1, 1], [0, -1], [0, 0], [1, 0]], True),
        ([[-3, 3]] * 4, [[2, 2]] * 4, False),
        ([[1, 2]] * 4, [[1, 1.95]] * 4, False),
        ([[0.02, 0]] * 4, [[0, 0]] * 4, False),
        ([[1, 0]] * 4, [[2, -2]] * 4, False),
    ],
)
def test_only_a_clear_gain_by_cell_is_called_better(before, after, better):
    true = np.full((4, 2), 10.0)
    outcome = compare_counts(true, true + before, true + after, 16)
    assert (outcome.better, outcome.mean_count) == (better, 20)
    assert outcome.after.error == pytest.approx(np.abs(np.sum(after, axis=1)).mean(), abs=0.01)


@pytest.mark.parametrize(("mended", "better"), [(1, False), (2, True)])
def test_one_more_right_state_is_chance(mended, better):
    true, before = ["state2"] * 8, ["state1"] * 8
    outcome = compare_states(true, before, true[:mended] + before[mended:], 32)
    assert (outcome.better, outcome.before.error) == (better, 1)


def test_job_that_keeps_losing_its_worker_fails():
    job = Job(id="a", cameras=["a/b"], kind="hall", start_from=None, model="m", created_at=MONDAY)
    for attempt in (1, 2, 3):
        job = job.taken(MONDAY)
        assert (job.is_run_by(attempt), job.is_run_by(attempt - 1)) == (True, False)
    assert job.as_of(MONDAY + timedelta(seconds=LOST_S + 1)).status == "queued"
    assert job.cancelled().taken(MONDAY).status == "cancelled"
    assert "cut short 3 times" in job.taken(MONDAY).reason
