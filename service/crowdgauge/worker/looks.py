"""Showing an admin what a camera sees."""

from collections.abc import Callable, Collection, Iterable

from crowdgauge.store.store import Store
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera


async def answer_looks(
    store: Store,
    worker_id: str,
    pools: Collection[str | None],
    cameras: Callable[[], Iterable[WatchedCamera]],
    analysis: Analysis,
) -> None:
    """Run until cancelled, through Redis's outages."""
