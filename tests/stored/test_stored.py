"""What each release stored opens whole. Never rewrite a release's folder; add the next one's."""

import json
import lzma
import shutil

import pytest
from tests.rig.footage import MANY_PEOPLE, SAMPLE, encoded, still
from tests.rig.processes import run, wait_for
from tests.rig.service import Service, bearer
from tests.stored.record import RELEASES, SPOOLED

from crowdgauge.vision.figures import look_at
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge_models.training.recipe import read_recipe
from crowdgauge_models.training.start import starting_network

pytestmark = pytest.mark.parametrize(
    "release", sorted(RELEASES.glob("*.*.*/")), ids=lambda folder: folder.name
)


def known_part(new, old):
    """A later release may add fields."""
    match new, old:
        case dict(), dict():
            return {key: known_part(new[key], old[key]) for key in old if key in new}
        case list(), list() if len(new) == len(old):
            return list(map(known_part, new, old, strict=True))
    return new


def check_whole(service, release):
    known = json.loads((release / "known.json").read_text())
    wait_for(lambda: service.client.get(SPOOLED).json()["points"], 60)
    for path, old in known["replies"].items():
        assert known_part(service.client.get(path).json(), old) == old, path
    bus = service.client.get("/v1/locations/bus", headers=bearer(known["viewer_token"]))
    assert bus.json()["route"] == "12"


def test_data_folder_and_site_file(release, tmp_path):
    data = shutil.copytree(release / "data", tmp_path / "data")
    with Service("--site", release / "site.yaml", data_dir=data) as service:
        check_whole(service, release)


@pytest.mark.parametrize("words", [(), ("--as-sample", SAMPLE)], ids=["serve", "scripts/run"])
def test_backup(release, tmp_path, words):
    run("restore", release / "all.backup", "--data-dir", tmp_path / "data").check_returncode()
    with Service(*words, data_dir=tmp_path / "data") as service:
        check_whole(service, release)


def test_adapted_model_counts_and_can_be_taught_further(release, tmp_path):
    path = tmp_path / "adapted.onnx"
    path.write_bytes(lzma.decompress((release / "adapted.onnx.xz").read_bytes()))
    found = look_at(Model(path), Photo(encoded(still()))).figures.estimate
    assert found == pytest.approx(MANY_PEOPLE, abs=3)
    assert starting_network(read_recipe("adapt"), str(path))[1].network == "light"
