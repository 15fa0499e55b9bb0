"""Choosing which marks are heads, and which frames were labelled at all."""

import logging
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from crowdgauge.errors import TrainingError
from crowdgauge_models.labels.frame import HEAD_CLASSES, NOBODY, Frame, Mark

logger = logging.getLogger(__name__)


def keep_heads(labels: Path, frames: list[Frame]) -> list[Frame]:
    """Give the labelled frames with only their heads, so that no marks now means nobody."""
    classes = _head_classes(labels, frames)
    labelled, left_out = [], []
    for frame in frames:
        heads = [mark for mark in frame.marks if class_of(mark) in classes]
        empty = NOBODY in map(class_of, frame.marks)
        if heads and empty:
            raise frame.refusal("it has heads and is also marked as empty; remove one or the other")
        if heads or empty:
            labelled.append(replace(frame, marks=heads))
        else:
            left_out.append(frame.name)
    if left_out:
        cause = f"no heads and no `{NOBODY}` mark in {len(left_out)} of {len(frames)} pictures"
        logger.warning("%s: %s, such as %s; they are left out", labels, cause, left_out[0])
    return labelled


def class_of(mark: Mark) -> str:
    return unicodedata.normalize("NFKC", mark.label).strip().casefold()


def _head_classes(labels: Path, frames: list[Frame]) -> set[str]:
    classes = {class_of(mark) for frame in frames for mark in frame.marks} - {NOBODY}
    if len(classes) <= 1:
        return classes
    if not classes & HEAD_CLASSES:
        cause = f"it has several classes, {sorted(classes)}"
        raise TrainingError(f"{labels}: {cause}; name the one that marks heads `head`")
    others = sorted(classes - HEAD_CLASSES)
    # Left out, heads such as `head_hidden` would be taught as background.
    if doubtful := [name for name in others if HEAD_CLASSES & set(re.findall("[a-z]+", name))]:
        cure = "name it `head` if so, or else give it a name without that word"
        raise TrainingError(f"{labels}: the class `{doubtful[0]}` may mark heads too; {cure}")
    if others:
        logger.warning("%s: only the class `head` is counted, not %s", labels, others)
    return classes & HEAD_CLASSES
