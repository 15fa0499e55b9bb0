"""Finding the photos and videos that a command is given, and saving pictures."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from crowdgauge.vision.suffixes import is_picture

VIDEO = re.compile(
    r"(?i)\.(mp4|m4v|mov|avi|mkv|webm|flv|wmv|asf|mj?pe?g|m2?ts|ts|dav|h?26[45]|hevc|3g[p2]"
    r"|ogv|vob|mxf)"
)
HEATMAP_SUFFIX = ".heatmap.jpg"


def find_files(paths: list[Path]) -> list[Path]:
    """Replace each folder by the photos and videos under it. An empty one stays, to be reported."""
    return [file for path in paths for file in sorted(_under(path, set())) or [path]]


def _under(path: Path, seen: set[Path]) -> Iterator[Path]:
    """Give the files to count, and whatever could not be looked into, to be reported."""
    if not path.is_dir():
        known = is_picture(path) or VIDEO.fullmatch(path.suffix)
        if known and not path.name.endswith(HEATMAP_SUFFIX):
            yield path
    elif not os.access(path, os.R_OK | os.X_OK):
        yield path
    elif (real := path.resolve()) not in seen:
        seen.add(real)
        for child in path.glob("[!.]*"):
            yield from _under(child, seen)


def save_new(folder: Path, stem: str, suffix: str, jpeg: bytes) -> Path:
    """Write a file under a name that is free, so that nothing is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{stem}{'' if number == 1 else f'-{number}'}{suffix}"
        try:
            with path.open("xb") as file:
                file.write(jpeg)
        except FileExistsError:
            continue
        break
    return path
