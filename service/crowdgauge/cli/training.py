"""What the commands that train have in common."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from statistics import fmean

from crowdgauge.errors import TrainingError

REPORT_EVERY_S = 60


@contextmanager
def train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        cure = "install the `train` extra: pip install '.[train]' in Crowdgauge's folder"
        raise TrainingError(f"this command needs {error.name}; {cure}") from None


def follow(steps: Iterable[tuple[int, float]], done: int, total: int) -> None:
    """Show a run's crops on a bar, and its loss and speed in a line each minute."""
    from crowdgauge.cli.progress import progress_bar

    with progress_bar() as progress:
        task = progress.add_task("Crops", total=total, completed=done)
        losses, since = [], time.monotonic()
        for crops, loss in steps:
            progress.update(task, completed=crops)
            losses.append(loss)
            if (span_s := time.monotonic() - since) > REPORT_EVERY_S:
                rate = (crops - done) / span_s
                print(f"{crops} crops, loss {fmean(losses):.2f}, {rate:.1f} a second", flush=True)
                losses, since, done = [], time.monotonic(), crops
