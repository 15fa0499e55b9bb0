"""Clips and pictures cut from OpenCV's vtest.avi, which scripts/test fetches."""

import io
import subprocess
import tempfile
from functools import cache
from itertools import count, islice
from pathlib import Path

import av

SAMPLE = Path(__file__).parents[2] / ".tools" / "vtest.avi"
# Stretches of frames in which the number of people holds, by MOTChallenge's labels. In MANY they
# leave out a ninth, who walks on the far lawn. The tests that use them check the way in and out.
FEW, FEW_PEOPLE = range(16), 3
MANY, MANY_PEOPLE = range(135, 147), 9
WALKING = range(100, 300)
ENCODERS = {
    "h264": "libx264 -preset veryfast -tune zerolatency -sc_threshold 0",
    "h265": "libx265 -preset ultrafast -x265-params log-level=none:bframes=0:open-gop=0:scenecut=0",
}
# A caption that keeps changing, as a camera's clock does.
CLOCK = "drawbox=x=20:y=12:w=280:h=24:c=white:t=fill:enable='lt(mod(t,2),1)'"
DIM = "lutyuv=y=16+(val-16)/8:u=128+(val-128)/8:v=128+(val-128)/8"
SENSOR_NOISE = "noise=c0s=5:c0f=t"
# Grass, a road and a building, where nobody walks in the first frame.
NOBODY = "crop=240:180:0:0,scale=480:360"

_folder, _numbers = tempfile.TemporaryDirectory(prefix="footage-"), count()


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *map(str, arguments)], check=True)


@cache
def clip(frames=WALKING, filters="null", codec="h264", options="-g 10", suffix=".mp4"):
    path = Path(_folder.name) / f"{next(_numbers)}{suffix}"
    cut = f"trim=start_frame={frames.start}:end_frame={frames.stop},setpts=PTS-STARTPTS"
    encoder = f"{ENCODERS[codec]} {options}".split()
    ffmpeg("-i", SAMPLE, "-vf", f"{cut},{filters},format=yuv420p", "-c:v", *encoder, path)
    return path


def hold(frames):
    """The filter that shows a stretch of one frame for this many frames."""
    return f"loop={frames - 1}:1,setpts=N/10/TB"


@cache
def still(number=MANY.start):
    with av.open(SAMPLE) as file:
        return next(islice(file.decode(video=0), number, None)).to_image()


def encoded(image, kind="JPEG", **settings):
    file = io.BytesIO()
    image.save(file, kind, **{"quality": 95} | settings)
    return file.getvalue()


def joined(*clips):
    """One long stream of the clips in turn, round and round."""
    listing, path = (Path(_folder.name) / f"{next(_numbers)}{each}" for each in (".txt", ".ts"))
    listing.write_text("".join(f"file '{each}'\n" for each in clips * 80))
    ffmpeg("-f", "concat", "-safe", "0", "-i", listing, "-c", "copy", path)
    return path
