"""All that is stored, behind one connection."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from crowdgauge.readings.age import judge
from crowdgauge.readings.duty import with_duty
from crowdgauge.readings.records import Reading
from crowdgauge.site.location import Location, Site
from crowdgauge.store.aims import Aims
from crowdgauge.store.alerts import Alerts
from crowdgauge.store.connection import Connection
from crowdgauge.store.contents import Contents
from crowdgauge.store.duties import StoredDuties
from crowdgauge.store.feeds import Feeds
from crowdgauge.store.history import History
from crowdgauge.store.leases import Leases
from crowdgauge.store.looks import Looks
from crowdgauge.store.models import NewModel, StoredModels
from crowdgauge.store.pushes import Pushes
from crowdgauge.store.reports import Reports
from crowdgauge.store.site import Changes, Plan, StoredSite
from crowdgauge.store.teaching.teaching import Teaching
from crowdgauge.store.tokens import Tokens


class PackedSite(NamedTuple):
    """A site as it is stored, with the models that it took from files."""

    site: Site
    models: tuple[NewModel, ...] = ()


class Store:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.site = StoredSite(connection)
        self.leases = Leases(connection)
        self.reports = Reports(connection)
        self.pushes = Pushes(connection)
        self.looks = Looks(connection)
        self.aims = Aims(connection)
        self.tokens = Tokens(connection)
        self.models = StoredModels(connection)
        self.duties = StoredDuties(connection)
        self.feeds = Feeds(connection)
        self.history = History(connection)
        self.alerts = Alerts(connection)
        self.teaching = Teaching(connection)
        self.contents = Contents(connection)

    async def readings(self, locations: Mapping[str, Location]) -> list[Reading]:
        """What is true of these locations now."""
        reports = await self.reports.read(list(locations))
        now, duties = self.connection.now(), self.duties.current
        return [
            with_duty(judge(key, location, report, now), location, duties)
            for (key, location), report in zip(locations.items(), reports, strict=True)
        ]

    async def replace_site(self, site: Site, models: Sequence[NewModel] = ()) -> None:
        """Put this in the place of what the last site file gave."""
        await self.site.refresh()
        self.site.check_room_for(site)
        # The last site's models go first, so that two large ones need not fit at once.
        await self.models.keep_files(site.models)
        await self.restore_models(site, models)
        await self.site.replace(site)
        await self._tidy()

    async def change_locations(self, plan: Plan) -> Changes:
        """Make, change and remove the store's own locations, as `StoredSite.change` does."""
        changes = await self.site.change(plan)
        await self._tidy()
        return changes

    async def _tidy(self) -> None:
        await self.aims.keep_only(self.site.site.cameras)
        await self.duties.keep_only(self.site.site.buses.values())

    async def restore_models(self, site: Site, models: Sequence[NewModel]) -> None:
        """Store those of the models that the site names and the store lacks."""
        for model in models:
            if model.entry.name in site.models and not await self.models.digest(model.entry.name):
                await self.models.put(model)

    async def refresh(self) -> bool:
        """Check the format, and read the clock and the site. Say whether a site is stored."""
        await self.connection.check_format()
        await self.connection.read_clock()
        return await self.site.refresh()


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    connection = Connection(url)
    try:
        yield Store(connection)
    finally:
        await connection.close()
