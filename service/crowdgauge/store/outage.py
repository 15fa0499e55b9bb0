"""Riding out a Redis that is away, with one line in the log for each end of the outage."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from crowdgauge.errors import StoreUnavailableError

logger = logging.getLogger(__name__)


class Outage:
    def __init__(self, meanwhile: str = "trying again", ending: str = "Redis is back") -> None:
        self.meanwhile, self.ending = meanwhile, ending
        self.kind: type[StoreUnavailableError] | None = None

    @contextmanager
    def ridden_out(self) -> Iterator[None]:
        try:
            yield
        except StoreUnavailableError as error:
            if self.kind is not type(error):
                logger.warning("%s; %s", error, self.meanwhile)
            self.kind = type(error)
        else:
            if self.kind:
                logger.info(self.ending)
            self.kind = None

    @property
    def ongoing(self) -> bool:
        return self.kind is not None
