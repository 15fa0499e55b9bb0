"""When a stream that has been damaged may be believed again."""

from collections import deque

# Where damage can hide: once it has shown in two of the last so many groups of pictures, this
# many must pass without a sign.
REMEMBERED_GROUPS, CLEAN_GROUPS = 12, 6


class Trust:
    """Damage spreads from frame to frame until a key frame starts a new group of pictures."""

    def __init__(self, *, damage_hides: bool) -> None:
        self.damage_hides = damage_hides
        self.broken = self.lost_packets = False
        # For each group, whether its bits were wrong although all of its packets came.
        self.garbled: deque[bool] = deque([False], maxlen=REMEMBERED_GROUPS)
        self.on_probation = False

    @property
    def holds(self) -> bool:
        return not (self.broken or self.on_probation)

    @property
    def is_wary(self) -> bool:
        """Wrong bits are found by looking at every frame, so after some none may be skipped."""
        return any(self.garbled)

    def key_frame(self) -> None:
        lately = any(list(self.garbled)[-CLEAN_GROUPS:])
        self.on_probation = self.damage_hides and lately and sum(self.garbled) >= 2
        self.broken = self.lost_packets = False
        self.garbled.append(False)

    def damage(self, *, lost_packets: bool) -> None:
        self.broken = True
        # Each lost packet is reported, so a loss is no reason to suspect more.
        self.lost_packets |= lost_packets
        self.garbled[-1] = not self.lost_packets
