"""Tiny real models whose answers follow a picture's colours, whatever the shipped weights are."""

import numpy as np
import onnx
import onnx.parser
from PIL import Image

from crowdgauge.vision.card import METADATA_KEY, Card

# A red cell shows a body. The redder the whole picture, the higher its state.
GRAPH = """
<ir_version: 10, opset_import: ["": 20]>
tiny (uint8[n, h, w, 3] pictures) => ({outputs})
<float[1, 3, 1, 1] red = {{0.2, -0.2, 0}}, float[1] bias = {{-12}}, int64[1] one = {{1}},
 int64[2] cell = {{1, 2}}, float[1, 4] slopes = {{0, 40, 80, 120}},
 float[4] steps = {{0, -8, -28, -60}}, float people = {{{people}}}>
{{
    levels = Cast<to = 1>(pictures)
    planes = Transpose<perm = [0, 3, 1, 2]>(levels)
    cells = AveragePool<kernel_shape = [8, 8], strides = [8, 8]>(planes)
    redness = Conv(cells, red, bias)
    logits = Squeeze(redness, one)
    cover = Sigmoid(logits)
    none = Sub(cover, cover)
    even = Exp(none)
    total = ReduceSum(even, cell)
    each = Mul(even, people)
    density = Div(each, total)
    share = ReduceMean(cover, cell)
    column = Flatten(share)
    scores = Gemm(column, slopes, steps)
    state = Softmax(scores)
}}
"""
SHAPES = {"density": "n, y, x", "cover": "n, y, x", "state": "n, 4"}
# For each state, the red boxes of a cabin: left, top, right and bottom.
BODIES = (
    [],
    [(0, 0, 0.3, 0.7), (0.7, 0, 1, 0.7)],
    [(0.2, 0, 0.8, 1)],
    [(0, 0, 1, 1)],
)


def tiny_model(*outputs, people=7.0, name="tiny", **card):
    """Give a model file's bytes. Its density always sums to `people`."""
    declared = ", ".join(f"float[{SHAPES[each]}] {each}" for each in outputs)
    graph = onnx.parser.parse_model(GRAPH.format(outputs=declared, people=people))
    sizes = {"stride": 8, "multiple": 8, "working_side_px": 160}
    fields = {"name": name, "network": "tiny", "trained_on": (), "crops_seen": 0, **sizes, **card}
    text = Card(outputs=outputs, **fields).model_dump_json()
    onnx.helper.set_model_props(graph, {METADATA_KEY: text})
    return graph.SerializeToString()


def cabin(state, size_wh=(160, 120)):
    """Give a picture that a tiny model reads as this state, by its cover or by its own word."""
    width, height = size_wh
    grey = np.random.default_rng(0).integers(40, 140, (height // 8, width // 8), np.uint8)
    pixels = np.array(Image.fromarray(grey).resize(size_wh, Image.NEAREST).convert("RGB"))
    for left, top, right, bottom in BODIES[state]:
        rows = slice(round(top * height), round(bottom * height))
        pixels[rows, round(left * width) : round(right * width), 0] += 115
    return Image.fromarray(pixels)


def write_labelled_frames(folder):
    """Write the fewest frames that `adapt` takes, with one made-up head in each."""
    folder.mkdir()
    for number in range(5):
        cabin(number % 3, (160 + 8 * number, 120)).save(folder / f"{number}.jpg")
    rows = [f"{number}.jpg,28,60" for number in range(5)]
    (folder / "heads.csv").write_text("\n".join(["picture,x,y", *rows]))
    return folder
