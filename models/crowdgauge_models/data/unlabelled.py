"""Photos with no labels. Only a teacher can say what they show."""

from pathlib import Path

from crowdgauge_models.data.example import Example, Split


def read_unlabelled(folder: Path, split: Split) -> list[Example]:
    paths = sorted(folder.rglob("*.jpg")) if split == "train" else []
    return [Example(path).with_others_anywhere() for path in paths]
