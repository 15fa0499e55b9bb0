"""Noticing a JPEG that has lost some of its data. libjpeg fills the gap and says nothing."""

from PIL import Image

START_OF_SCAN, END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
FILLER = {128, (128, 128, 128)}
HOLE = bytes(512)
# How the usual table of codes starts (ITU-T T.81, K.5). It codes no real picture as a run of zeros.
USUAL_CODES = bytes.fromhex("10 00 02 01 03 03 02 04 03 05 05 04 04 00 00 01 7d")


def has_gap(data: bytes, decoded: Image.Image) -> bool:
    # Tags hold a thumbnail and zeros of their own, and another picture or a video may follow.
    tags_end = sum(len(content) for _, content in getattr(decoded, "applist", ()))
    start = data.find(START_OF_SCAN, tags_end)
    scans = data[start : data.find(END_OF_IMAGE, start)]
    has_zeros = HOLE in scans
    if has_zeros and USUAL_CODES in data[tags_end:start] and HOLE in scans.rstrip(b"\0"):
        return True
    # Other zeros, or filler in the last corner, may be innocent.
    filled = decoded.getpixel((decoded.width - 1, decoded.height - 1)) in FILLER
    return (has_zeros or filled) and _fails_strict_decoder(data)


def _fails_strict_decoder(data: bytes) -> bool:
    import av  # Slow to load, and seldom needed.

    strict = av.CodecContext.create("mjpeg", "r")
    strict.options = {"err_detect": "explode", "lowres": "3"}
    try:
        strict.decode(av.Packet(data))
    except av.error.InvalidDataError:
        return True
    except av.FFmpegError:
        # A kind of JPEG that FFmpeg does not read.
        return False
    return False
