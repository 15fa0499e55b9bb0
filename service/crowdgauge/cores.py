"""How many cores this process may keep busy."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path, PurePosixPath


def usable_cores(root: Path = Path("/")) -> int:
    """Python counts the whole machine's, even where Docker, Kubernetes or systemd set a quota."""
    return min([os.process_cpu_count() or 1, *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    """Those of this process's control group, and of each that holds it."""
    with suppress(OSError):
        own = PurePosixPath((root / "proc/self/cgroup").read_text().rpartition("0::/")[2].strip())
        for group in (own, *own.parents):
            # A group with no quota has no such file, or `max` in it.
            with suppress(OSError, ValueError):
                quota, period = (root / "sys/fs/cgroup" / group / "cpu.max").read_text().split()
                yield ceil(int(quota) / int(period))
