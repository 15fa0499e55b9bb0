"""Packets that are held back, as a key frame may come before anyone needs their pictures."""

from crowdgauge.capture.decoding import Decoder, Log, Packet
from crowdgauge.capture.frame import Frame

MOST_HELD = 300


class HeldPackets:
    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        # Each with what FFmpeg said while reading it.
        self.packets: list[tuple[Packet, Log]] = []
        # How many frames have been dropped, or decoded only for the sake of a later one.
        self.passed_over = 0

    def __len__(self) -> int:
        return len(self.packets)

    @property
    def is_full(self) -> bool:
        return len(self) >= MOST_HELD

    def add(self, packet: Packet, log: Log) -> None:
        self.packets.append((packet, log.copy()))
        log.clear()

    def drop(self) -> Log:
        """Give what was said of the last packet."""
        said = self.packets[-1][1] if self.packets else []
        self.passed_over += len(self)
        self.packets = []
        return said

    def decode(self, log: Log) -> list[Frame]:
        """Decode them all, and give the last one's frames."""
        frames: list[Frame] = []
        packets, self.packets = self.packets, []
        for packet, said in packets:
            self.passed_over += len(frames)
            # The decoder's own complaints go to this log.
            log += said
            frames = self.decoder.decode(packet, log)
        return frames
