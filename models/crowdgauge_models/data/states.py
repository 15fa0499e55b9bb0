"""Frames of buses, sorted into the folders state0 to state3, and their split by clip."""

import hashlib
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from crowdgauge.errors import TrainingError
from crowdgauge.readings.bus import STATES
from crowdgauge.vision.suffixes import is_picture
from crowdgauge_models.data.order import natural

STATE_FOLDER = re.compile(r"state[ _-]?(\d)", re.IGNORECASE)
# Viewers and file servers keep thumbnails and deleted files in these.
HIDDEN = (".", "@eaDir")
TEST_SHARE = 0.2
# Fewer clips than this are cut into runs of neighbouring frames. Shorter ones, as when each name
# holds its time, are joined into runs.
LEAST_CLIPS, LEAST_CLIP_FRAMES = 5, 8
RUNS = 10
# The last number, which may have a copy's number after it.
FRAME_NUMBER = re.compile(r"(\d{6}(-| \()\d\d?|\d+)(?=\D*$)")
# A bus's cameras see the same moments, so they belong to one clip.
CAMERA = re.compile(
    r"(?<![a-z])(front|rear|back|(cam|camera|ch)[ _-]?\d\d?(?!\d))(?![a-z])|[前后]", re.IGNORECASE
)


class StateFrame(NamedTuple):
    path: Path
    state: int
    # The path within its state's folder.
    name: str


class StateSplit(NamedTuple):
    train: list[StateFrame]
    test: list[StateFrame]
    # How it was made, in words.
    method: str

    @property
    def name(self) -> str:
        """A name for a model's card, which changes if the training frames do."""
        digest = hashlib.sha256(ascii([(each.state, each.name) for each in self.train]).encode())
        return f"states-{digest.hexdigest()[:12]}"


def holds_states(folder: Path) -> bool:
    return bool(_state_folders(folder))


def read_states(folder: Path) -> list[StateFrame]:
    """Read the pictures in whichever of the four folders there are, and in folders within."""
    frames = [
        StateFrame(top / name, state, name.as_posix())
        for top, state in _state_folders(folder).items()
        for name in (path.relative_to(top) for path in top.rglob("*"))
        if is_picture(name) and not any(part.startswith(HIDDEN) for part in name.parts)
    ]
    if beyond := next((each for each in frames if each.state >= len(STATES)), None):
        cure = f"number the folders from {STATES[0]}, the emptiest, to {STATES[-1]}"
        raise TrainingError(f"{beyond.path}: there is no state{beyond.state}; {cure}")
    if not frames:
        raise TrainingError(f"{folder} has no pictures in folders named {', '.join(STATES)}")
    return sorted(frames, key=lambda frame: (natural(frame.name), frame.state))


def split_states(frames: list[StateFrame]) -> StateSplit:
    """Keep whole clips for the test, until it has a fifth of each state."""
    clips: dict[str, list[StateFrame]] = {}
    for frame in sorted(frames, key=lambda each: natural(_words(CAMERA.sub("", each.name)))):
        clips.setdefault(_clip_of(frame), []).append(frame)
    test, method = _choose_test(clips, frames), f"by clip, of which there are {len(clips)}"
    short = median(map(len, clips.values())) < LEAST_CLIP_FRAMES
    if short or len(clips) < LEAST_CLIPS or _states_in(test).keys() != _states_in(frames).keys():
        whole = {"": [frame for clip in clips.values() for frame in clip]}
        test = _choose_test(_runs(whole if short else clips), frames)
        method = "by runs of neighbouring file names, as they show too few clips"
    kept_apart = set(test)
    return StateSplit([each for each in frames if each not in kept_apart], test, method)


def _state_folders(folder: Path) -> dict[Path, int]:
    matches = ((path, STATE_FOLDER.fullmatch(path.name)) for path in sorted(folder.glob("*/")))
    return {path: int(match[1]) for path, match in matches if match}


def _clip_of(frame: StateFrame) -> str:
    folder, _, stem = CAMERA.sub("", frame.name).rpartition(".")[0].rpartition("/")
    return _words(f"{folder} {FRAME_NUMBER.sub('', stem)}")


def _words(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name.casefold()).strip()


def _runs(clips: dict[str, list[StateFrame]]) -> dict[str, list[StateFrame]]:
    return {
        f"{name} {start}": frames[start:end]
        for name, frames in clips.items()
        for start, end in pairwise(np.linspace(0, len(frames), RUNS + 1).astype(int))
    }


def _choose_test(parts: dict[str, list[StateFrame]], frames: list[StateFrame]) -> list[StateFrame]:
    test: list[StateFrame] = []
    everything, taken = _states_in(frames), Counter[int]()
    for name in sorted(parts, key=lambda name: hashlib.sha256(ascii(name).encode()).digest()):
        more = _states_in(parts[name])
        wanted = any(taken[state] < TEST_SHARE * everything[state] for state in more)
        if wanted and all(2 * (taken[state] + more[state]) <= everything[state] for state in more):
            test += parts[name]
            taken += more
    return test


def _states_in(frames: list[StateFrame]) -> Counter[int]:
    return Counter(frame.state for frame in frames)
