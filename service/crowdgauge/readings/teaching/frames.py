"""Frames that an admin keeps to teach from, and their labels."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from crowdgauge.readings.bus import STATES
from crowdgauge.readings.looks import Findings
from crowdgauge.readings.records import Record, State
from crowdgauge.site.location import Kind

MOST_HEADS = 2000
LEAST_FRAMES, LEAST_OF_A_STATE = 5, 4

Fraction = Annotated[float, Field(ge=0, le=1)]
Heads = Annotated[list[tuple[Fraction, Fraction]], Field(max_length=MOST_HEADS)]


class Label(BaseModel, frozen=True, extra="forbid"):
    heads: Heads | None = Field(
        default=None,
        description="For a hall: x and y of every head in the whole picture, as fractions of it.",
    )
    state: State | None = Field(default=None, description="For a bus.")

    @model_validator(mode="after")
    def _say_one_thing(self) -> Self:
        if (self.heads is None) == (self.state is None):
            raise ValueError("give `heads` for a hall (an empty list for nobody), or else `state`")
        return self

    @classmethod
    def guessed(cls, found: Findings, kind: Kind) -> Self | None:
        if found.figures is None:
            return None
        heads = found.heads_xy[:MOST_HEADS]
        return cls(heads=heads) if kind == "hall" else cls(state=found.figures.state)

    @property
    def kind(self) -> Kind:
        return "hall" if self.state is None else "bus"


class KeptFrame(Record, frozen=True):
    id: str = Field(description="The SHA-256 hash of the camera's name and the picture.")
    camera: str = Field(description="LOCATION/CAMERA.")
    kind: Kind
    kept_at: datetime
    size_wh: tuple[int, int]
    size_bytes: int
    people: int | None = Field(default=None, description="A hall's heads, once it is labelled.")
    state: State | None = Field(default=None, description="A bus's state, once it is labelled.")

    @property
    def is_labelled(self) -> bool:
        return self.people is not None or self.state is not None

    def labelled(self, label: Label | None) -> Self:
        people = None if label is None or label.heads is None else len(label.heads)
        return self.model_copy(update={"people": people, "state": label and label.state})


class Marks(Record, frozen=True):
    guess: Label | None = Field(description="The model's, to start from. It is never taught.")
    label: Label | None = None


def lacking(frames: Collection[KeptFrame], kind: Kind) -> str | None:
    """Say why these labelled frames are too few to teach from, if they are."""
    if kind == "hall":
        cure = f"label about 20, and {LEAST_FRAMES} at the least"
        enough = len(frames) >= LEAST_FRAMES
        return None if enough else f"only {len(frames)} frames are labelled; {cure}"
    counts = Counter(frame.state for frame in frames)
    rarest = min(STATES, key=counts.__getitem__)
    if counts[rarest] >= LEAST_OF_A_STATE:
        return None
    cure = f"each state needs {LEAST_OF_A_STATE} at the very least, and hundreds are better"
    return f"only {counts[rarest]} frames are labelled {rarest}; {cure}"
