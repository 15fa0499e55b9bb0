"""A job that adapts a model to some cameras, and each change that can come over it."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field

from crowdgauge.readings.records import Record
from crowdgauge.readings.teaching.outcome import Outcome
from crowdgauge.site.location import Kind

MOST_ATTEMPTS = 3
# A job whose worker has been silent for this long is free for another.
LOST_S = 30
GAVE_UP = (
    f"the training was cut short {MOST_ATTEMPTS} times; "
    "check that the worker has memory to spare, and start again"
)


class Job(Record, frozen=True):
    id: str
    cameras: list[str] = Field(description="Those whose labelled frames it learns from.")
    kind: Kind
    start_from: str | None = Field(description="A model's name; null for the default model.")
    model: str = Field(description="The name that the new model has in /v1/models, once done.")
    created_at: datetime
    status: Literal["queued", "running", "done", "failed", "cancelled"] = "queued"
    attempt: int = Field(default=0, description="It starts again if its worker stops.")
    started_at: datetime | None = None
    heard_at: datetime | None = Field(default=None, description="From its worker, last.")
    progress: float = Field(default=0, description="The share of the training that is done.")
    outcome: Outcome | None = None
    reason: str | None = Field(default=None, description="Why it failed.")
    replaced: dict[str, str | None] = Field(
        default={}, description="For each camera that was switched to it, the model it had."
    )

    @property
    def is_active(self) -> bool:
        return self.status in {"queued", "running"}

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    def taken(self, now: datetime) -> Self:
        if not self.is_active:
            return self
        if self.attempt >= MOST_ATTEMPTS:
            return self.changed(status="failed", reason=GAVE_UP)
        times = {"started_at": now, "heard_at": now}
        return self.changed(status="running", attempt=self.attempt + 1, progress=0, **times)

    def as_of(self, now: datetime) -> Self:
        """Judged when it is read, so that a dead worker leaves no job that seems to run."""
        silent = self.heard_at and (now - self.heard_at).total_seconds() > LOST_S
        lost = self.status == "running" and silent
        return self.changed(status="queued", progress=0) if lost else self

    def is_run_by(self, attempt: int) -> bool:
        return self.status == "running" and self.attempt == attempt

    def cancelled(self) -> Self:
        return self.changed(status="cancelled") if self.is_active else self
