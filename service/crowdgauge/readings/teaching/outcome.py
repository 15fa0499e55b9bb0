"""What adapting a model came to, and whether the new one is better."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from crowdgauge.readings.records import Record, State

# A smaller fall in the error than this share is chance.
LEAST_GAIN = 0.05
# So is a fall of fewer people a frame than this, or of fewer frames in the wrong state.
LEAST_PEOPLE, LEAST_STATES = 0.05, 2


class Mistakes(Record, frozen=True):
    error: float = Field(
        description="For a hall, the mean error of a frame's count. For a bus, the share of "
        "frames given the wrong state."
    )
    bias: float | None = Field(default=None, description="Above 0, it counts too many.")
    by_cell: float | None = Field(
        default=None, description="The errors in a frame's parts, added up with none cancelling."
    )


class Outcome(Record, frozen=True):
    """Measured on frames that were kept back from the training."""

    trained_on: int
    held_out: int
    mean_count: float | None = None
    before: Mistakes
    after: Mistakes
    better: bool


class Step(Record, frozen=True):
    """A line of `crowdgauge adapt --json`. The last has the outcome."""

    crops: int
    of: int
    outcome: Outcome | None = None


def compare_counts(
    true: NDArray[np.floating],
    before: NDArray[np.floating],
    after: NDArray[np.floating],
    trained_on: int,
) -> Outcome:
    """Each array has a row for each frame, and in it the people in each cell of a grid.

    A whole frame's error is mostly luck, as misses and false heads cancel. Cells let far fewer.
    """
    old, new = (_miscounts(each - true) for each in (before, after))
    assert old.by_cell is not None
    assert new.by_cell is not None
    gained = old.by_cell - new.by_cell > max(LEAST_GAIN * old.by_cell, LEAST_PEOPLE)
    # Heads that are placed better are no gain if every total is further off.
    rises = np.abs((after - true).sum(axis=1)) - np.abs((before - true).sum(axis=1))
    worse = rises.mean() > LEAST_PEOPLE + 2 * rises.std(ddof=1) / np.sqrt(len(rises))
    return Outcome(
        trained_on=trained_on,
        held_out=len(true),
        mean_count=round(true.sum() / len(true), 2),
        before=old,
        after=new,
        better=bool(gained and not worse),
    )


def compare_states(
    true: Sequence[State], before: Sequence[State], after: Sequence[State], trained_on: int
) -> Outcome:
    old, new = (int(np.not_equal(true, each).sum()) for each in (before, after))
    return Outcome(
        trained_on=trained_on,
        held_out=len(true),
        before=Mistakes(error=round(old / len(true), 3)),
        after=Mistakes(error=round(new / len(true), 3)),
        better=old - new >= max(LEAST_STATES, LEAST_GAIN * old),
    )


def _miscounts(errors: NDArray[np.floating]) -> Mistakes:
    totals = errors.sum(axis=1)
    return Mistakes(
        error=round(np.abs(totals).mean(), 2),
        bias=round(totals.mean(), 2),
        by_cell=round(np.abs(errors).sum(axis=1).mean(), 2),
    )
