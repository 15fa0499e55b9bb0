"""Laying one admin's changes over another's. Node runs the page's own code."""

import json
import subprocess
from pathlib import Path

import pytest

MERGE = Path(__file__).parents[2] / "service/dashboard/src/setup/merge.ts"
SCRIPT = f"""import {{ merged }} from {json.dumps(MERGE.as_uri())};
console.log(JSON.stringify(merged(...JSON.parse(process.argv[1]))));"""
BASE = {"rotate": 0, "area": [[0, 0], [1, 0], [1, 1]], "ignore": [], "zones": {}, "fps": 1}
TURNED = {"rotate": 90, "area": [[1, 0], [1, 1], [0, 1]]}
ZONED = {"zones": {"queue": BASE["area"]}}


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (ZONED, TURNED | {"fps": 2}, ZONED | {"fps": 2}),
        (TURNED, ZONED, TURNED),
        ({"fps": 2}, TURNED, TURNED | {"fps": 2}),
    ],
)
def test_shapes_stay_with_the_turn_that_they_were_drawn_at(mine, theirs, expected):
    versions = json.dumps([BASE, BASE | mine, BASE | theirs])
    said = subprocess.check_output(["node", "--input-type=module", "-e", SCRIPT, versions])
    assert json.loads(said) == BASE | expected
