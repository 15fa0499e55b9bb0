"""Decoding a file only as far as the frames that are wanted from it."""

from crowdgauge.capture.decoding import Decoder, Log, Packet
from crowdgauge.capture.frame import Frame
from crowdgauge.capture.keys import MOST_HELD


class Skimmer:
    """Holds packets back until a frame is wanted. Those before a key frame are never needed."""

    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        self.held: list[tuple[Packet, Log]] = []
        self.whole_keys = self.skipped = 0

    def decode(self, packet: Packet, log: Log, *, wanted: bool) -> list[Frame]:
        # Any stream starts with a whole picture; it takes a second to show that all keys are.
        may_skip = self.whole_keys >= 2 and not self.decoder.codec.has_b_frames
        may_skip &= not self.decoder.trust.is_wary
        if may_skip and packet.is_keyframe and self.held:
            self.decoder.skip_ahead()
            self.skipped, self.held = self.skipped + len(self.held), []
        self.held.append((packet, log.copy()))
        log.clear()
        if may_skip and not wanted and len(self.held) < MOST_HELD:
            return []
        frames: list[Frame] = []
        for each, said in self.held:
            log += said
            # A wanted frame needs those before it, but no one needs to be given them.
            self.skipped += len(frames)
            frames = self.decoder.decode(each, log)
            self.whole_keys += sum(frame.stands_alone for frame in frames)
        self.held = []
        return frames
