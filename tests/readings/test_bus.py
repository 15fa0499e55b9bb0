import random
from itertools import groupby, permutations

import pytest

from crowdgauge.readings.bus import bus_state
from crowdgauge.readings.records import Figures
from crowdgauge.readings.tally import Tally
from crowdgauge.site.location import Location
from crowdgauge.site.thresholds import Thresholds

CABINS = [
    Figures(2, cover=0.1, aisle=0.1),
    Figures(9, cover=0.5, aisle=0.3),
    Figures(14, cover=0.6, aisle=0.85),
    Figures(12, cover=0.9, aisle=1.0),
]
AT_THE_LENS, DARK = Figures(1, cover=1.0, aisle=1.0), None


def sure_of(state, chance=0.85):
    chances = (chance if each == state else (1 - chance) / 3 for each in range(4))
    return Figures(probabilities=tuple(chances))


class Bus:
    def __init__(self, fps=5, **front):
        cameras = {"front": {"source": "push", **front}, "rear": {"source": "push"}}
        self.tally, self.fps, self.now = Tally("x", Location(kind="bus", cameras=cameras)), fps, 0

    def ride(self, for_s, front, rear):
        """Show each camera's figures for a while, and give the states that were read, in turn."""
        states = []
        for _ in range(round(for_s * self.fps)):
            self.now += 1 / self.fps
            for name, figures, at in [("front", front, self.now), ("rear", rear, self.now + 0.01)]:
                if figures is DARK:
                    self.tally.drop(name, "dark")
                else:
                    self.tally.add(name, figures, at, at + 15)
            self.reading = self.tally.report(self.now, 0).reading
            states.append(self.reading.state and int(self.reading.state[-1]))
        return [state for state, _ in groupby(states)]


@pytest.mark.parametrize(
    ("aisle", "cover", "state"),
    [(0, 0.1, 0), (0.4, 0.2, 0), (0.6, 0.2, 1), (0.7, 0.8, 2), (1, 0.5, 2), (1, 0.9, 3), (1, 1, 3)],
)
def test_state_follows_the_aisle(aisle, cover, state):
    assert bus_state(Figures(aisle=aisle, cover=cover)) == f"state{state}"


@pytest.mark.parametrize("cover", [0.35, 0.7, 1])
def test_full_seats_with_a_clear_aisle_are_state1(cover):
    assert bus_state(Figures(aisle=0, cover=cover)) == "state1"


def test_models_own_likeliest_state_comes_before_its_cover():
    assert bus_state(Figures(aisle=0, cover=0, probabilities=(0.3, 0.2, 0.1, 0.4))) == "state3"


def test_cameras_are_combined_by_their_figures_and_not_their_states():
    front, rear = Figures(aisle=0.66, cover=0.3), Figures(aisle=0.3, cover=0.3)
    assert (bus_state(front), bus_state(rear)) == ("state1", "state0")
    assert Bus().ride(1, front, rear) == [1]
    assert Bus().ride(1, front, Figures(aisle=0.2, cover=0.3)) == [0]


def test_cameras_own_thresholds_count():
    low = {"aisle_part": 0.1, "aisle_most": 0.2}
    assert bus_state(CABINS[1], Thresholds(**low)) == "state2"
    assert Bus(thresholds=low).ride(1, CABINS[1], DARK) == [2]
    assert Bus(thresholds=low).ride(1, DARK, CABINS[1]) == [1]


@pytest.mark.parametrize(("rear", "count"), [(sure_of(1), None), (CABINS[1], 9)])
def test_state_model_is_combined_with_either_kind_and_adds_no_count(rear, count):
    bus = Bus()
    assert bus.ride(5, sure_of(3), rear) == [2]
    assert (bus.reading.count, bus.reading.cameras[0].count) == (count, None)


@pytest.mark.parametrize("fps", [0.2, 5])
@pytest.mark.parametrize(("before", "after"), list(permutations(range(4), 2)))
def test_lasting_change_shows_within_20_s_and_stays(fps, before, after):
    bus = Bus(fps)
    assert bus.ride(65, CABINS[before], CABINS[before]) == [before]
    assert bus.ride(20, CABINS[after], CABINS[after])[-1] == after
    assert bus.ride(65, CABINS[after], CABINS[after]) == [after]


@pytest.mark.parametrize("fps", [1, 5])
@pytest.mark.parametrize(
    ("for_s", "front", "rear"),
    [
        (5, AT_THE_LENS, CABINS[1]),
        (5, DARK, CABINS[0]),
        (12, CABINS[3], CABINS[3]),
        (12, Figures(0, 0, 0), Figures(0, 0, 0)),
    ],
    ids=["someone at the lens", "a coat over it", "the crush at a stop", "a dim tunnel"],
)
def test_what_passes_does_not_flip_the_state(fps, for_s, front, rear):
    bus = Bus(fps)
    for _ in range(3):
        assert bus.ride(20, CABINS[1], CABINS[1]) + bus.ride(for_s, front, rear) == [1, 1]


@pytest.mark.parametrize("fps", [0.2, 5])
@pytest.mark.parametrize("state", [0, 1, 2])
def test_crush_at_one_door_is_sat_out_for_longer_but_not_for_good(fps, state):
    bus, usual, crush = Bus(fps), sure_of(state, 1), sure_of(3, 1)
    assert bus.ride(65, usual, usual) + bus.ride(25, crush, usual) == [state, state]
    assert bus.ride(40, usual, usual) == [state]
    assert bus.ride(35, crush, usual)[-1] > state


def test_lasting_change_that_one_camera_sees_shows_within_20_s():
    bus = Bus()
    bus.ride(20, CABINS[0], CABINS[0])
    assert bus.ride(20, sure_of(2), CABINS[0]) == [0, 1]


def test_odd_frames_do_not_stand_for_those_that_were_lost_before_them():
    bus = Bus(fps=0.2)
    bus.ride(20, CABINS[1], CABINS[1])
    bus.now += 9.5
    assert bus.ride(10, CABINS[0], CABINS[0]) == [1]


@pytest.mark.parametrize("odd", [AT_THE_LENS, DARK, Figures(0, 0, 0)])
def test_one_odd_frame_of_a_slow_relay_does_not_flip_the_state(odd):
    bus = Bus(fps=0.2)
    for _ in range(3):
        assert bus.ride(20, CABINS[1], CABINS[1]) + bus.ride(5, odd, CABINS[1]) == [1, 1]


def test_dark_tunnel_has_no_state_and_the_glare_after_it_changes_nothing():
    bus = Bus()
    bus.ride(10, CABINS[2], CABINS[2])
    assert bus.ride(25, DARK, DARK) == [None]
    assert bus.ride(3, CABINS[0], CABINS[0]) + bus.ride(20, CABINS[2], CABINS[2]) == [2, 2]


def test_state_from_before_a_long_outage_is_not_shown_again():
    bus = Bus()
    bus.ride(10, CABINS[0], CABINS[0])
    bus.ride(60, DARK, DARK)
    assert bus.ride(1, CABINS[3], CABINS[3]) == [3]


def test_camera_that_returns_during_a_crush_does_not_flip_the_state():
    bus = Bus()
    bus.ride(60, CABINS[0], DARK)
    assert bus.ride(5, CABINS[3], CABINS[3]) + bus.ride(20, CABINS[0], CABINS[0]) == [0, 0]


def test_lost_camera_leaves_the_state_to_the_other():
    bus = Bus()
    assert bus.ride(10, CABINS[3], CABINS[0]) == [1]
    assert bus.ride(20, CABINS[3], DARK) == [1, 3]
    assert bus.reading.status == "partial"


def test_wavering_level_settles_once_on_its_usual_side():
    bus, noise, states = Bus(), random.Random(0), []
    bus.ride(10, CABINS[0], CABINS[0])
    for _ in range(1500):
        figures = Figures(aisle=noise.gauss(0.55, 0.12), cover=0.2)
        states += bus.ride(0.2, figures, figures)
    assert [state for state, _ in groupby(states)] == [0, 1]
