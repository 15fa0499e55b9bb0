"""Noticing what only a new process can cure: a model that hangs, a failed GPU, hung decoders."""

import asyncio
import threading
from collections.abc import Callable, Iterable

from crowdgauge.errors import CrowdgaugeError, ModelError
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera

TRIAL_EVERY_S, MOST_FAILED_TRIALS = 5, 3
# A hung decoder's camera gets a new thread, which costs the others nothing. But each may spin.
MOST_HUNG_DECODERS = 2


class HangError(CrowdgaugeError):
    """The worker must be started again."""


class Watchdog:
    """It counts its own looks, not seconds, so a pause of the whole process is not a hang."""

    def __init__(
        self, analysis: Analysis, cameras: Callable[[], Iterable[WatchedCamera]], hang_s: int
    ) -> None:
        self.analysis, self.cameras, self.hang_s = analysis, cameras, hang_s
        self.turns: dict[int, int] = {}
        self.decoders: dict[threading.Thread, int] = {}
        self.trial = threading.Thread()
        self.looks = self.failed_trials = 0

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1)
            self.look()

    def look(self) -> None:
        self.looks += 1
        in_hand = self.analysis.line.turns_in_hand()
        self.turns = {turn: self.turns.get(turn, self.looks) for turn in in_hand}
        if self._overdue(self.turns.values()):
            raise HangError(f"the model has hung on a frame for {self.hang_s} s")
        hung = {*self.decoders, *(t for each in self.cameras() for t in each.feed.abandoned)}
        self.decoders = {t: self.decoders.get(t, self.looks) for t in hung if t.is_alive()}
        if self._overdue(self.decoders.values()) > MOST_HUNG_DECODERS:
            names = ", ".join(sorted({each.name for each in self.decoders}))
            raise HangError(f"decoders have hung ({names})")
        if self.failed_trials >= MOST_FAILED_TRIALS:
            raise HangError("the GPU fails every run; check its driver")
        if self.analysis.on_gpu and self.looks % TRIAL_EVERY_S == 0 and not self.trial.is_alive():
            self.trial = threading.Thread(target=self._try_gpu, name="GPU trial", daemon=True)
            self.trial.start()

    def _overdue(self, first_seen: Iterable[int]) -> int:
        return sum(self.looks - each >= self.hang_s for each in first_seen)

    def _try_gpu(self) -> None:
        """After one fault, CUDA refuses all work until the process ends."""
        try:
            self.analysis.models.default.try_out()
            self.failed_trials = 0
        except ModelError:
            self.failed_trials += 1
