"""The line in which cameras wait to be analysed."""

import threading
from collections.abc import Hashable
from itertools import count, islice


class Line[K: Hashable, V]:
    """First come, first served, one place each: a newer frame takes over its camera's place.

    So no camera can starve another, and a slow model drops frames and adds no delay.
    """

    def __init__(self) -> None:
        self.waiting: dict[K, V] = {}
        self.changed = threading.Condition()
        self.closed = False
        # By thread, the number of the turn that it is busy with. It stays the same if that hangs.
        self.in_hand: dict[int, int] = {}
        self.turns = count()

    def offer(self, key: K, value: V) -> None:
        with self.changed:
            self.waiting[key] = value
            self.changed.notify()

    def take(self, most: int) -> list[tuple[K, V]]:
        """Wait for the first in line, up to `most` of them. Give none once the line is closed."""
        with self.changed:
            self.in_hand.pop(threading.get_ident(), None)
            self.changed.wait_for(lambda: self.waiting or self.closed)
            self.in_hand[threading.get_ident()] = next(self.turns)
            keys = [] if self.closed else list(islice(self.waiting, most))
            return [(key, self.waiting.pop(key)) for key in keys]

    def turns_in_hand(self) -> set[int]:
        with self.changed:
            return set(self.in_hand.values())

    def close(self) -> None:
        with self.changed:
            self.closed = True
            self.changed.notify_all()
