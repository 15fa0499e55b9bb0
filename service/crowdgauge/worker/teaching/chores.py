"""A worker's part in teaching."""

from collections.abc import Callable, Iterable

from crowdgauge.store.store import Store
from crowdgauge.worker.analysis import Analysis
from crowdgauge.worker.camera import WatchedCamera


async def teach(
    store: Store, worker_id: str, cameras: Callable[[], Iterable[WatchedCamera]], analysis: Analysis
) -> None:
    """Run until cancelled, through Redis's outages."""
