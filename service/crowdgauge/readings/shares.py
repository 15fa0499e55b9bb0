"""Sharing locations among workers: by capacity, within pools, and moving as few as will do."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel

from crowdgauge.site.camera import PUSH
from crowdgauge.site.location import Location

EVERY_POOL = "*"
# What `fps: all` is reckoned at.
FULL_FPS = 25
# A stream must be decoded, however few of its frames are analysed.
DECODING_FPS = 1
# A location moves only if its new worker is left with under this share of the old one's strain.
WORTH_MOVING = 0.9


class Pools(frozenset[str | None]):
    """The pools to take locations from, with None for those in no pool."""

    def __contains__(self, pool: object) -> bool:
        return super().__contains__(pool) or super().__contains__(EVERY_POOL)


class Member(BaseModel, frozen=True):
    """What a worker offers."""

    # Frames a second.
    capacity: float
    pools: tuple[str | None, ...]
    leaving: bool = False

    def reaches(self, pool: str | None) -> bool:
        return pool in Pools(self.pools)


class Demand(NamedTuple):
    fps: float
    pool: str | None


def demand_of(location: Location) -> Demand:
    fps = sum(
        1 / (each.interval_s() or 1 / FULL_FPS) + (each.source != PUSH) * DECODING_FPS
        for each in location.cameras.values()
    )
    return Demand(fps, location.pool)


def share_out(
    demands: Mapping[str, Demand], members: Mapping[str, Member], before: Mapping[str, str]
) -> dict[str, list[str]]:
    """Give each worker's locations, from the worker that each location had."""
    shares = _Shares(members, {each.pool for each in demands.values()})
    loose, stranded = [], defaultdict(list)
    for location_id, demand in demands.items():
        takers, had = shares.takers[demand.pool], before.get(location_id, "")
        if had in takers:
            shares.add(had, demand, location_id)
        elif takers:
            loose.append(location_id)
        elif had in members and members[had].reaches(demand.pool):
            # Its worker is leaving, and has nobody to wait for.
            stranded[had].append(location_id)
    # Those with the least choice first, and then the largest.
    loose.sort(key=lambda key: (len(shares.takers[demands[key].pool]), -demands[key].fps))
    for location_id in loose:
        shares.add(shares.best_for(demand := demands[location_id]), demand, location_id)
    while shares.even_out():
        pass
    return {
        key: sorted(stranded[key] + [each for like in shares.held[key].values() for each in like])
        for key in members
    }


class _Shares:
    def __init__(self, members: Mapping[str, Member], pools: set[str | None]) -> None:
        self.capacity = {key: each.capacity for key, each in members.items() if not each.leaving}
        self.takers = {
            pool: dict.fromkeys(key for key in sorted(self.capacity) if members[key].reaches(pool))
            for pool in pools
        }
        self.fps = dict.fromkeys(self.capacity, 0.0)
        self.held: dict[str, dict[Demand, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, worker_id: str, demand: Demand, location_id: str) -> None:
        self.held[worker_id][demand].append(location_id)
        self.fps[worker_id] += demand.fps

    def strain(self, worker_id: str, more_fps: float = 0) -> float:
        return (self.fps[worker_id] + more_fps) / self.capacity[worker_id]

    def best_for(self, demand: Demand) -> str:
        return min(self.takers[demand.pool], key=lambda key: self.strain(key, demand.fps))

    def even_out(self) -> bool:
        """Relieve the most strained, again and again. Say whether anything moved."""
        givers, moved = sorted(self.capacity), False
        while givers:
            if self._relieve(giver := max(givers, key=self.strain)):
                moved = True
            else:
                givers.remove(giver)
        return moved

    def _relieve(self, giver: str) -> bool:
        for demand in sorted(self.held[giver], key=lambda each: -each.fps):
            like, taker = self.held[giver][demand], self.best_for(demand)
            if like and self.strain(taker, demand.fps) < WORTH_MOVING * self.strain(giver):
                self.fps[giver] -= demand.fps
                self.add(taker, demand, like.pop())
                return True
        return False
