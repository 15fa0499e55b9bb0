"""Decoding only key frames, where they come as often as frames are analysed."""

from collections import deque
from math import inf

from crowdgauge.capture.decoding import Decoder, Log, Packet
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.held import HeldPackets
from crowdgauge.readings.age import PATIENCE_S

# Key frames 2 s apart serve a reading every 2 s, although they never come quite on time.
SLACK = 1.15
# The next one must come well before the camera would be taken to be out.
LONGEST_GAP_S = 0.75 * PATIENCE_S


class KeyFrames:
    """Holds the packets after a key frame, to decode after all if the next one is late."""

    def __init__(self, decoder: Decoder, interval_s: float) -> None:
        self.decoder, has_groups = decoder, not decoder.codec.codec.intra_only
        self.most_gap_s = min(SLACK * interval_s, LONGEST_GAP_S) if has_groups else -1
        # When the last few came that were whole pictures by themselves.
        self.keys_at: deque[float] = deque([-inf] * 2, maxlen=2)
        self.held = HeldPackets(decoder)

    def decode(self, packet: Packet, log: Log, taken_at: float) -> list[Frame]:
        if self.decoder.awaiting_key:
            self.held.drop()
        in_time = taken_at - self.keys_at[-1] <= self.most_gap_s
        if packet.is_keyframe:
            # The loss of a key frame's first part is logged as the frame before it is read.
            log += self.held.drop()
            if in_time and self._is_regular:
                return self._decode_alone(packet, log, taken_at)
        may_wait = bool(self.held) and in_time and not self.held.is_full
        self.held.add(packet, log)
        return [] if may_wait else self._noted(self.held.decode(log), taken_at)

    @property
    def _is_regular(self) -> bool:
        gap_s = self.keys_at[1] - self.keys_at[0]
        return gap_s <= self.most_gap_s and not self.decoder.trust.is_wary

    def _decode_alone(self, packet: Packet, log: Log, taken_at: float) -> list[Frame]:
        self.held.add(packet, log.copy())
        frames = self.decoder.decode(packet, log, alone=True)
        if self.decoder.trust.broken:
            # All that follows is spoilt too. Decoded again, it might pass: its colours are not new.
            self.decoder.skip_ahead()
        return self._noted(frames, taken_at)

    def _noted(self, frames: list[Frame], taken_at: float) -> list[Frame]:
        self.keys_at.extend(taken_at for each in frames if each.stands_alone)
        return frames
