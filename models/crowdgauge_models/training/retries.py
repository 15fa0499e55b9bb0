"""Second looks at the empty crops in which a network saw someone."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from crowdgauge_models.training.lessons import Key

LEAST_PHANTOMS = 0.15
# Steps between two looks. The loader must not run further ahead than this.
WAIT_STEPS = 200
MOST_LOOKS = 6
MOST_SHARE = 1 / 8


@dataclass
class Retries:
    """Most empty crops teach nothing, and this finds the few that do at no cost."""

    batch: int
    # For each step to come, the number and look of each crop that is to be seen again.
    due: dict[int, list[tuple[int, int]]] = field(default_factory=dict)

    def batches(self, steps: range) -> Iterator[list[Key]]:
        return map(self._keys, steps)

    def note(self, step: int, mistakes: list[float]) -> None:
        worst = sorted(zip(mistakes, self._keys(step), strict=True), reverse=True)
        self.due.pop(step, None)
        again = [
            (key.number, key.look + 1)
            for found, key in worst[: int(self.batch * MOST_SHARE)]
            if found > LEAST_PHANTOMS and key.look + 1 < MOST_LOOKS
        ]
        if again:
            self.due[step + WAIT_STEPS] = again

    def _keys(self, step: int) -> list[Key]:
        again = [Key(*each) for each in self.due.get(step, [])]
        return again + [Key(step * self.batch + i) for i in range(len(again), self.batch)]
