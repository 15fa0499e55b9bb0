"""A short run of what benchmarks/fuzz.py does at length."""

import json
import random
import re
from contextlib import nullcontext
from urllib.parse import quote

import pytest
from tests.fuzz.mutations import VALUES, WORDS, spoil
from tests.fuzz.readers import SHAPE, good_files, tracebacks
from tests.fuzz.service import LEFT_OUT, REAL, running
from tests.fuzz.slow import SLOW

from crowdgauge.errors import CrowdgaugeError

CAMERA = "/v1/locations/bus/cameras/main"
BODIES = {
    ("POST", "/v1/tokens"): {"name": "a", "role": "camera", "cameras": ["bus/main"]},
    ("PATCH", "/v1/locations/bus/duty"): {"route": "7", "in_service": True},
    ("PUT", "/v1/alerts/rules/a"): {"when": "count", "over": 9, "zone": "door", "receivers": []},
    ("POST", "/v1/locations/hall/cameras/main/fault"): {"reason": "a"},
    ("POST", f"{CAMERA}/picture"): {"rotate": 90, "model": None, "zones": {"a": SHAPE}},
    ("POST", "/v1/teaching/jobs"): {"camera": "hall/main"},
}
TIMES = ("0001-01-01", "9999-12-31T23:59:59-23:00", "0001-01-01T00:00+23:00", "-99999999999")


@pytest.fixture(scope="module")
def service():
    with running() as started:
        yield started


def test_spoilt_files_are_read_or_refused(tmp_path):
    files = good_files(tmp_path).items()
    assert [(name, *e) for name, each in files for e in tracebacks(*each, range(120))] == []


@pytest.mark.parametrize("name", SLOW)
def test_file_made_to_be_slow_gets_its_answer(tmp_path, name):
    read, suffix, make, accepted = SLOW[name]
    (path := tmp_path / f"a{suffix}").write_text(make())
    with nullcontext() if accepted else pytest.raises(CrowdgaugeError):
        read(path)


def test_spoilt_bodies_get_no_500(service):
    failed = []
    for (method, path), good in BODIES.items():
        bodies = [spoil(json.dumps(good).encode(), random.Random(seed)) for seed in range(30)]
        bodies += [json.dumps(good | {key: "\ud800"}) for key in [*good, "\ud800"]]
        bodies += [json.dumps(good | {[*good][1 % len(good)]: value}) for value in VALUES[:13]]
        for body in bodies:
            headers = {"Content-Type": "application/json", "Connection": "close"}
            reply = service.client.request(method, path, content=body, headers=headers)
            failed += [(path, body[:200])] * (reply.status_code == 500)
    assert failed == [], service.output


def test_odd_parameters_get_no_500(service):
    choose, failed = random.Random(0).sample, []
    for pattern, operations in service.client.get("/openapi.json").json()["paths"].items():
        if re.match(LEFT_OUT, pattern) or "get" not in operations:
            continue
        for parameter in operations["get"].get("parameters", []):
            key, in_path = parameter["name"], parameter["in"] == "path"
            for word in choose(WORDS, 3) if in_path else [*choose(WORDS, 12), *TIMES]:
                ids = REAL | ({key: quote(word, safe="")} if in_path else {})
                path = re.sub(r"\{(\w+)\}", lambda found, ids=ids: ids.get(found[1], "a"), pattern)
                reply = service.client.get(path, params={} if in_path else {key: word})
                failed += [str(reply.url)[:200]] * (reply.status_code == 500)
    assert failed == [], service.output
