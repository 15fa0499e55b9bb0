"""The shares of a bus's picture, taken by people's bodies, at which its state rises."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

Share = Annotated[float, Field(gt=0, lt=1)]


class Thresholds(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    """`aisle_*` are shares of the aisle. The other two are shares of the whole view."""

    # Just above what the shipped model reads where people take 35%, 60% and 90% of such a window.
    aisle_part: Share = 0.45
    aisle_most: Share = 0.68
    aisle_full: Share = 0.79
    seats_full: Share = 0.35
    cabin_full: Share = 0.7

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if not self.aisle_part < self.aisle_most < self.aisle_full:
            raise ValueError(
                f"`aisle_part`, `aisle_most` and `aisle_full` are {self.aisle_part}, "
                f"{self.aisle_most} and {self.aisle_full}; set them so that each is above the last"
            )
        return self


DEFAULT_THRESHOLDS = Thresholds()
