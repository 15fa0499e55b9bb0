"""The private folders that hold copies of frames while a job runs, and no longer."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX, LOCK, IN_USE = "crowdgauge-teaching-", "lock", "job"


@contextmanager
def work_folder() -> Iterator[Path]:
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, LOCK)),
    ):
        Path(folder, IN_USE).mkdir()
        yield Path(folder, IN_USE)


def remove_abandoned() -> None:
    """A worker that is killed leaves its folder, and lets go of the lock."""
    for used in Path(tempfile.gettempdir()).glob(f"{PREFIX}*/{IN_USE}"):
        with suppress(OSError), FileLock(used.with_name(LOCK), blocking=False):
            shutil.rmtree(used.parent)
