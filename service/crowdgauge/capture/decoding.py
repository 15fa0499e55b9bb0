"""Decoding that knows when its pictures cannot be trusted."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import av
import av.logging
from av.video.codeccontext import VideoCodecContext

from crowdgauge.capture.colours import ColourCheck
from crowdgauge.capture.frame import Frame, Scaler
from crowdgauge.capture.h264 import FrameNumbers
from crowdgauge.capture.trust import Trust

type Packet = av.Packet[Any]
type Log = list[tuple[int, str, str]]

# Much damage shows only in FFmpeg's log. The log is read and never shown: it quotes passwords.
av.logging.set_level(av.logging.WARNING)
av.logging.set_skip_repeated(False)
logging.getLogger("libav").propagate = False
logging.getLogger("libav").addHandler(logging.NullHandler())

MOST_PIXELS = 64_000_000
# Sound cameras get these parts wrong in every frame, and the picture does not depend on them.
HARMLESS = re.compile(r"SEI|VUI|APP fields|NALU: (39|40)|parsing NAL unit|EOI missing")
LOSS = re.compile(r"RTP: missed|Packet corrupt")
# Matrices, as ITU-T H.273 numbers them. FFmpeg refuses to scale a frame that names any other.
CONVERTIBLE_COLOURS, UNSPECIFIED_COLOURS = {*range(8), 9}, 2


@contextmanager
def ffmpeg_log() -> Iterator[Log]:
    """Collect what FFmpeg logs on this thread."""
    with av.logging.Capture(local=True) as log:
        yield log


class Decoder:
    """Marks each frame from the first sign of damage to the next clean key frame."""

    def __init__(self, codec: VideoCodecContext, pixel_aspect: float | None = None) -> None:
        self.codec, self.pixel_aspect, self.scaler = codec, pixel_aspect, Scaler()
        # One thread adds no delay, logs where it can be read, and marks twice as much damage.
        codec.thread_count = 1
        codec.options = {"max_pixels": str(MOST_PIXELS)}
        self.awaiting_key = True
        self.trust, self.colours = Trust(damage_hides=codec.name == "hevc"), ColourCheck()
        self.numbers = FrameNumbers(codec.extradata or b"") if codec.name == "h264" else None
        # Damage ends when a key frame comes out, which with B-frames is later than it went in. A
        # camera that refreshes bit by bit has none: it is whole again a full round later.
        self.keys_to_heal = 0

    def skip_ahead(self) -> None:
        """Decode nothing more until the next key frame."""
        if not self.awaiting_key:
            self.codec.flush_buffers()
        self.awaiting_key = True

    def decode_picture(self, packet: Packet, log: Log) -> Frame | None:
        """Decode a packet that is a whole picture by itself, such as a JPEG."""
        packet.is_keyframe = True
        return next(iter(self.decode(packet, log)), None)

    def decode(self, packet: Packet, log: Log, *, alone: bool = False) -> list[Frame]:
        """Decode a packet. The log holds what FFmpeg said while reading it, and is emptied."""
        if packet.is_keyframe:
            self.awaiting_key = False
            self.trust.key_frame()
            self.keys_to_heal -= 1
        if self.awaiting_key:
            log.clear()
            return []
        try:
            videos = self.codec.decode(packet) + (self._drain(packet) if alone else [])
            failed = any(video.is_corrupt or self._is_garbled(video) for video in videos)
        except av.FFmpegError:
            videos, failed = [], True
        lost = packet.is_corrupt or any(LOSS.search(text) for _, _, text in log)
        if self.numbers:
            lost |= not self.numbers.follows(bytes(packet), is_key=packet.is_keyframe)
        if failed or lost or any(_shows_damage(level, text) for level, _, text in log):
            self.trust.damage(lost_packets=lost)
            self.keys_to_heal = 2
        log.clear()
        aspect = self.pixel_aspect or float(self.codec.sample_aspect_ratio or 1)
        frames = []
        for video in videos:
            if video.colorspace not in CONVERTIBLE_COLOURS:
                video.colorspace = UNSPECIFIED_COLOURS
            if video.key_frame and not self.trust.broken:
                self.keys_to_heal = 0
            damaged = self.keys_to_heal > 0 or not self.trust.holds
            is_key = video.key_frame or packet.is_keyframe
            frames.append(Frame(video, self.scaler, self.codec.name, aspect, damaged, is_key))
        return frames

    def _drain(self, packet: Packet) -> list[av.VideoFrame]:
        """With B-frames, a picture would otherwise wait for the packets that follow it."""
        try:
            videos = self.codec.decode(None)
        finally:
            self.codec.flush_buffers()
        for video in videos:
            video.time_base = packet.time_base
        return videos

    def _is_garbled(self, video: av.VideoFrame) -> bool:
        return self.trust.damage_hides and self.colours.is_garbled(video)


def _shows_damage(level: int, text: str) -> bool:
    return (level <= av.logging.ERROR or "undecodable" in text) and not HARMLESS.search(text)
