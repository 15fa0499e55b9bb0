"""A bus's steady state: it sits out what passes, and follows what lasts."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from crowdgauge.readings.bus import STATES, state_at
from crowdgauge.readings.records import State
from crowdgauge.readings.steady import SLOT_S

# The state moves when the level has been past it for this long, within the window.
HOLD_S, WINDOW_S = 14.0, 18.0
# The same, for a rise that one camera sees as a crush and another does not see: that is a stop.
DOOR_HOLD_S, DOOR_WINDOW_S = 30.0, 36.0
# There is no past to hold on to yet.
WARM_UP_S = 3.0
# A level that wavers around a boundary is settled by a longer look.
SETTLE_S, SETTLE_MARGIN = 60.0, 0.1


class Stretch(NamedTuple):
    level: float
    length_s: float
    at_a_door: bool


class SteadyState:
    """Time passes only while there are frames, so a tunnel neither ages nor clears the past."""

    def __init__(self) -> None:
        self.state: State | None = None
        # Newest first. Each frame stands for the time since the one before.
        self.stretches: deque[Stretch] = deque(maxlen=int(2 * SETTLE_S / SLOT_S))
        self.last_at: float | None = None
        self.seen_s = self.changed_s = 0.0

    def pause(self) -> None:
        self.last_at = None

    def add(self, at: float, level: float, own_levels: Sequence[float], most_s: float) -> None:
        """Take the bus's level, and each camera's. A frame stands for no longer than `most_s`."""
        length_s = SLOT_S if self.last_at is None else min(at - self.last_at, most_s)
        at_a_door = self._is_at_a_door(own_levels)
        if length_s >= SLOT_S * 0.75:
            self.stretches.appendleft(Stretch(level, length_s, at_a_door))
            self.last_at, self.seen_s = at, self.seen_s + length_s
        else:
            # Front and rear may come together, seconds after their last frames.
            self.stretches[0] = Stretch(level, self.stretches[0].length_s, at_a_door)
        if (state := self._next()) != self.state:
            self.state, self.changed_s = state, self.seen_s

    def _is_at_a_door(self, own_levels: Sequence[float]) -> bool:
        emptiest, fullest = state_at(min(own_levels)), state_at(max(own_levels))
        return self.state is not None and emptiest <= self.state < fullest == STATES[-1]

    def _next(self) -> State:
        if self.state is None or self.seen_s < WARM_UP_S:
            return state_at(self._median(WARM_UP_S))
        recent = self._last(WINDOW_S)
        for high in (
            _held([each for each in reversed(recent) if not each.at_a_door], HOLD_S),
            _held(self._last(DOOR_WINDOW_S)[::-1], DOOR_HOLD_S),
        ):
            if high is not None and state_at(high) > self.state:
                return state_at(high)
        if (low := _held(recent, HOLD_S)) is not None and state_at(low) < self.state:
            return state_at(low)
        if self.seen_s - self.changed_s >= SETTLE_S:
            usual = self._median(SETTLE_S)
            beyond = abs(usual - STATES.index(self.state) - 0.5) > 0.5 + SETTLE_MARGIN
            if beyond and state_at(usual) == state_at(self._median(WARM_UP_S)):
                return state_at(usual)
        return self.state

    def _last(self, span_s: float) -> list[Stretch]:
        """Give the stretches of the last while, lowest level first."""
        found = []
        for level, length_s, at_a_door in self.stretches:
            found.append(Stretch(level, min(length_s, span_s), at_a_door))
            if (span_s := span_s - length_s) <= 0:
                break
        return sorted(found)

    def _median(self, span_s: float) -> float:
        stretches = self._last(span_s)
        return _held(stretches, sum(each.length_s for each in stretches) / 2) or 0.0


def _held(stretches: list[Stretch], for_s: float) -> float | None:
    """Give the level at which the stretches, taken in order, add up to a length of time."""
    for level, length_s, _ in stretches:
        if (for_s := for_s - length_s) <= 0:
            return level
    return None
