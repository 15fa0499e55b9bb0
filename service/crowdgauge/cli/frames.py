"""`crowdgauge frames`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from crowdgauge.cli.files import VIDEO, find_files, save_new
from crowdgauge.cli.options import option
from crowdgauge.errors import CaptureError

QUALITY = 92


def frames(
    paths: Annotated[list[Path], typer.Argument(help="Video files, or folders of them.")],
    out: Annotated[Path, option("out", "The folder for the frames.")] = Path("frames"),
    one_in: Annotated[int, option("one-in", "Take one frame in this many.", min=1)] = 500,
) -> None:
    """Take frames from recordings, for labelling."""
    from crowdgauge.cli.progress import tracked

    videos, saved, failed = list(_videos(paths)), 0, False
    for video, name in tracked(videos, len(videos), "Recordings"):
        try:
            for number, jpeg in _take(video, one_in):
                save_new(out, f"{name}_{number:06}", ".jpg", jpeg)
                saved += 1
        except CaptureError as error:
            print(f"error: {str(video)!r}: {error}", file=sys.stderr)
            failed = True
    print(f"Saved {saved} {'frame' if saved == 1 else 'frames'} in {out}.")
    raise typer.Exit(int(failed))


def _videos(paths: list[Path]) -> Iterator[tuple[Path, str]]:
    """Name each by its path from the last folder that all share, which tells its trip."""
    videos = [
        file
        for path in paths
        for file in [each for each in find_files([path]) if VIDEO.fullmatch(each.suffix)] or [path]
    ]
    places = [each.parent.resolve() / each.stem for each in videos]
    above = Path(os.path.commonpath(each.parent for each in places)).parent
    for video, place in zip(videos, places, strict=True):
        yield video, "_".join(place.relative_to(above).parts).lstrip(".")


def _take(video: Path, one_in: int) -> Iterator[tuple[int, bytes]]:
    from crowdgauge.capture.recording import read_frames

    if video.is_dir():
        raise CaptureError("the folder holds no video files that can be read")
    due = 0
    frames = read_frames(video, lambda number, _: number >= due)
    for frame in frames:
        if frame.number >= due and not frame.damaged:
            due = (frame.number // one_in + 1) * one_in
            yield frame.number, frame.to_jpeg(max(frame.size_wh), QUALITY)
