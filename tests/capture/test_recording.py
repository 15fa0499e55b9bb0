import threading
from itertools import islice

import pytest
from tests.rig.footage import FEW, clip, encoded, ffmpeg, still

from crowdgauge.capture.recording import play, read_frames
from crowdgauge.errors import CaptureError

SMALL = "scale=384:288"


def saved(path, *options):
    ffmpeg("-i", clip(FEW, SMALL), *options, path)
    return path


def test_raw_stream_is_timed_by_the_rate_that_it_states(tmp_path):
    frames = read_frames(saved(tmp_path / "a.h264", "-c", "copy"))
    assert [each.taken_at for each in frames] == pytest.approx([each / 10 for each in FEW])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_file_that_is_cut_short_gives_its_frames_and_then_says_so(tmp_path, name):
    path, frames = saved(tmp_path / name, "-c", "copy", "-movflags", "+faststart"), []
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(CaptureError, match="cut short"):
        frames += read_frames(path)
    assert 5 < len(frames) < len(FEW)


def test_file_that_is_cut_short_still_plays_round_and_round(tmp_path):
    path, hurried = saved(tmp_path / "a.mkv", "-c", "copy"), threading.Event()
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    hurried.set()
    assert [each.number for each in islice(play(path, hurried), 3 * len(FEW))].count(0) > 2


def test_cover_picture_is_not_video(tmp_path):
    (cover := tmp_path / "a.jpg").write_bytes(encoded(still()))
    sound, attach = ("-f", "lavfi", "-i", "sine=d=1"), ("-disposition:v", "attached_pic")
    ffmpeg(*sound, "-i", cover, "-c:v", "copy", *attach, "-map", 0, "-map", 1, tmp_path / "a.mp4")
    with pytest.raises(CaptureError, match="no video"):
        next(read_frames(tmp_path / "a.mp4"))


@pytest.mark.parametrize(
    "options",
    ["-frames 1 -c png -pix_fmt pal8", "-c copy -bsf:v h264_metadata=matrix_coefficients=8"],
)
def test_odd_colours_are_read(tmp_path, options):
    frames = (
        read_frames(p) for p in (saved(tmp_path / "a.mov", *options.split()), clip(FEW, SMALL))
    )
    found, plain = (next(each).to_rgb((32, 24)).astype(int) for each in frames)
    assert abs(found - plain).mean() < 5
