"""All that is stored for teaching."""

from crowdgauge.store.connection import Connection


class Teaching:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
