"""Decoding a file only as far as the frames that are wanted from it."""

from crowdgauge.capture.decoding import Decoder, Log, Packet
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.held import HeldPackets


class Skimmer:
    """Holds packets back until a frame is wanted. Those before a key frame are never needed."""

    def __init__(self, decoder: Decoder) -> None:
        self.decoder, self.held = decoder, HeldPackets(decoder)
        self.whole_keys = self.given = 0

    @property
    def next_number(self) -> int:
        return self.given + self.held.passed_over + len(self.held)

    def decode(self, packet: Packet, log: Log, *, wanted: bool) -> list[Frame]:
        # Any stream starts with a whole picture; it takes a second to show that all keys are.
        may_skip = self.whole_keys >= 2 and not self.decoder.codec.has_b_frames
        may_skip &= not self.decoder.trust.is_wary
        if may_skip and packet.is_keyframe and self.held:
            self.decoder.skip_ahead()
            self.held.drop()
        self.held.add(packet, log)
        if may_skip and not wanted and not self.held.is_full:
            return []
        frames = self.held.decode(log)
        for frame in frames:
            frame.number = self.next_number
            self.given += 1
            self.whole_keys += frame.stands_alone
        return frames
