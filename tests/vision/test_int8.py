import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.rig.footage import still
from tests.rig.models import tiny_model

from crowdgauge.vision import quickest
from crowdgauge.vision.card import SHIPPED
from crowdgauge.vision.int8 import to_int8
from crowdgauge.vision.model import Model
from crowdgauge.vision.rounding import Spread, integer_layer
from crowdgauge.vision.runtime import open_session

PICTURES = [np.asarray(still(number)) for number in (0, 135, 250)]


@pytest.fixture(scope="module")
def exact():
    return Model(precision="FP32")


@pytest.fixture(scope="module")
def rounded():
    """In INT8, whether or not that is quicker here."""
    model, content = Model(precision="FP32"), SHIPPED.read_bytes()
    model.session = quickest.Int8Session(open_session(to_int8(content), "a", "cpu"), content)
    return model


def test_int8_gives_the_maps_of_fp32(exact, rounded):
    for wanted, found in zip(exact.run(PICTURES), rounded.run(PICTURES), strict=True):
        assert 0 < np.abs(found.density - wanted.density).sum() < 0.15 * wanted.density.sum()
        assert found.density.sum() == pytest.approx(wanted.density.sum(), rel=0.04, abs=0.2)
        assert found.cover.mean() == pytest.approx(wanted.cover.mean(), abs=0.002)


def test_every_convolution_but_the_maps_is_rounded():
    kinds = [
        node.op_type for node in onnx.load_from_string(to_int8(SHIPPED.read_bytes())).graph.node
    ]
    assert (kinds.count("Conv"), kinds.count("BatchNormalization")) == (2, 0)


def test_doubtful_picture_is_counted_again_in_fp32(exact, rounded, monkeypatch):
    pictures = PICTURES[:2]
    few, many = (maps.density.sum() for maps in exact.run(pictures))
    monkeypatch.setattr(quickest, "DOUBTFUL_PEOPLE", (0, (few + many) / 2))
    pairs = zip(exact.run(pictures), rounded.run(pictures), strict=True)
    assert [np.allclose(a.density, b.density, atol=1e-5) for a, b in pairs] == [True, False]


def test_model_whose_norms_mislead_stays_in_fp32():
    """The same sums, but with a norm that tells a hundredth of its true spread."""
    graph = onnx.load(SHIPPED)
    for tensor in graph.graph.initializer:
        if gain := {"weight": 1e-2, "running_var": 1e-4}.get(
            tensor.name.removeprefix("network.stem.1.")
        ):
            array = onnx.numpy_helper.to_array(tensor) * gain
            tensor.CopyFrom(onnx.numpy_helper.from_array(array, tensor.name))
    assert Model(content=graph.SerializeToString()).precision == "FP32"


def test_model_that_only_claims_the_network_still_counts():
    model = Model(content=tiny_model("density", "cover", network="light"))
    assert model.precision == "FP32"
    assert model.run([PICTURES[0]])[0].density.sum() == pytest.approx(7, abs=0.01)


def test_damaged_or_unwritable_cache_changes_no_count(tmp_path, monkeypatch):
    def count():
        return Model().run([PICTURES[1][:320, 256:]])[0].density.sum()

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    first = count()
    [saved] = (tmp_path / "crowdgauge").iterdir()
    assert count() == first
    whole = saved.read_bytes()
    saved.write_bytes(whole[:500_000] + bytes(100_000) + whole[600_000:])
    assert count() == pytest.approx(first, rel=0.04)
    monkeypatch.setenv("XDG_CACHE_HOME", str(saved))
    assert count() == pytest.approx(first, rel=0.04)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from([1, 3]), st.floats(-3, 3))
def test_neighbouring_weights_cannot_overflow_16_bits(seed, side, lean):
    weights = np.random.default_rng(seed).normal(lean, 1, (4, 8, side, side))
    given_code, made = (Spread(np.zeros(n), np.ones(n)).code(centred=False) for n in (8, 4))
    whole = integer_layer(weights, np.zeros(4), given_code, made)[0].astype(int)
    assert np.abs(whole[:, ::2] + whole[:, 1::2]).max() * 255 < 2**15
    assert (whole * weights >= -1).all()
