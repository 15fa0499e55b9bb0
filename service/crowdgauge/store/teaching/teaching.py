"""All that is stored for teaching."""

from datetime import UTC, datetime

from crowdgauge.readings.teaching.keeping import Keeping
from crowdgauge.store.connection import Connection
from crowdgauge.store.shelf import Shelf
from crowdgauge.store.teaching.checks import SpotChecks
from crowdgauge.store.teaching.frames import KeptFrames
from crowdgauge.store.teaching.jobs import Jobs

MOST_PLANS = 500


class Teaching:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.checks = SpotChecks(connection)
        self.frames = KeptFrames(connection)
        # By camera.
        self.plans = Shelf(connection, "plans", Keeping, MOST_PLANS, "teaching")
        self.jobs = Jobs(connection)

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.connection.now(), UTC)
