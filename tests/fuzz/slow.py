"""Small files that would take minutes or gigabytes, if a reader's cost grew faster than they do."""

import json

from tests.fuzz.readers import read_sheet
from tests.models.label_files import draw

from crowdgauge.site.file import read_site
from crowdgauge_models.labels.reading import read_labels

HEADER = "location,kind,source,hours"
# Just inside the csv module's limit for a cell.
LONG = 130_000


def doubling(levels):
    return "".join(f"&a{n + 1} [*a{n}, *a{n}], " for n in range(levels))


def entities(levels):
    declared = "".join(f'<!ENTITY a{n + 1} "&a{n};&a{n};">' for n in range(levels))
    return f'<!DOCTYPE a [<!ENTITY a0 "a">{declared}]><annotations>&a{levels};</annotations>'


def points_and_boxes(count):
    marks = [{"point": [110 + n % 90, n % 199]} for n in range(count)]
    marks += [{"bbox": [210 + n % 90, n % 190, 5, 5]} for n in range(count)]
    annotations = [{"image_id": 1, **each} for each in marks]
    return json.dumps({"images": [{"id": 1, "file_name": "a.jpg"}], "annotations": annotations})


def read_with_picture(path):
    draw(path.parent, "a.jpg")
    read_labels(path)


# By name: a reader, a file's suffix, what makes its text, and whether it is accepted.
SLOW = {
    "YAML that doubles 60 times": (
        read_site,
        ".yaml",
        lambda: f"a: [&a0 x, {doubling(60)}]",
        False,
    ),
    "the same as a key": (read_site, ".yaml", lambda: f"? [&a0 x, {doubling(60)}]\n: 1", False),
    "YAML that repeats a long text": (
        read_site,
        ".yaml",
        lambda: f"a: [&a0 {'a' * LONG}]\nb: &b [{'*a0,' * 999}]\nc: [{'*b,' * 999}]",
        False,
    ),
    "YAML a million deep": (read_site, ".yaml", lambda: "[" * 10**6, False),
    "a sheet of 200,000 columns": (
        read_sheet,
        ".csv",
        lambda: "location" + "," * 200_000 + "\n" + "a,b\n" * 40_000,
        False,
    ),
    "hours with a long gap": (
        read_sheet,
        ".csv",
        lambda: f"{HEADER}\na,hall,push,mon{' ' * LONG}x",
        True,
    ),
    "a number that never ends": (
        read_with_picture,
        ".csv",
        lambda: f"picture,x,y\na.jpg,{'1' * LONG}x,1",
        False,
    ),
    "XML that doubles 60 times": (read_with_picture, ".xml", lambda: entities(60), False),
    "JSON a million deep": (read_with_picture, ".json", lambda: "[" * 10**6, False),
    "10,000 points and 10,000 boxes": (
        read_with_picture,
        ".json",
        lambda: points_and_boxes(10_000),
        True,
    ),
}
