"""Telling which tool wrote a label file, and reading it with that tool's reader."""

import json
from pathlib import Path
from xml.etree.ElementTree import ParseError

from pydantic import ValidationError

from crowdgauge.errors import TrainingError
from crowdgauge_models.labels.coco import read_coco
from crowdgauge_models.labels.cvat import read_cvat
from crowdgauge_models.labels.frame import Frame
from crowdgauge_models.labels.label_studio import read_label_studio
from crowdgauge_models.labels.labelme import read_labelme
from crowdgauge_models.labels.matlab import read_matlab
from crowdgauge_models.labels.plain_csv import read_plain_csv

UNREADABLE = (
    OSError,
    ParseError,
    LookupError,
    TypeError,
    ValueError,
    OverflowError,
    RecursionError,
)


def _read_json(path: Path) -> list[Frame]:
    match content := json.loads(path.read_bytes()):
        case {"shapes": _}:
            return read_labelme(path, content)
        case {"images": _}:
            return read_coco(path, content)
        case [*tasks] if all(isinstance(task, dict) for task in tasks):
            return read_label_studio(path, tasks)
    raise TrainingError(f"{path} is not LabelMe, COCO or Label Studio JSON; export one of those")


READERS = {
    ".xml": read_cvat,
    ".json": _read_json,
    ".mat": read_matlab,
    ".csv": read_plain_csv,
    ".tsv": read_plain_csv,
}


def read_frames(path: Path) -> list[Frame]:
    if (reader := READERS.get(path.suffix.lower())) is None:
        cure = "unpack it first" if path.suffix.lower() == ".zip" else f"give {', '.join(READERS)}"
        raise TrainingError(f"{path} is not a kind of label file that can be read; {cure}")
    try:
        return reader(path)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"`{'.'.join(map(str, first['loc']))}`: {first['msg']}"
        raise TrainingError(f"{path}, {cause}; export the labels again") from error
    except UNREADABLE as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise TrainingError(f"{path} cannot be read ({cause}); export the labels again") from error
