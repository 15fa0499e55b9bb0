"""How much of the count is left in compressed, dim and noisy video. It rewrites the model card.

python -m benchmarks.poor_pictures DATA [MODEL]
"""

import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image
from tests.rig.footage import encoded

from benchmarks.tables import rewrite_table
from crowdgauge.errors import PictureError
from crowdgauge.vision.figures import look_at
from crowdgauge.vision.model import Model
from crowdgauge.vision.pictures import Photo
from crowdgauge_models.data.catalogue import read_set
from crowdgauge_models.training.damage import through_h264
from crowdgauge_models.training.pictures import read_rgb

SETS, FRAMES = ("mall", "beijing_brt", "shanghaitech_b"), 10
# How many times dimmer, the sensor's noise in grey levels, and H.264's quantiser.
FAULTS = {
    "H.264 at QP 26": (1, 0, 26),
    "H.264 at QP 32": (1, 0, 32),
    "H.264 at QP 38": (1, 0, 38),
    "noise of 8 levels": (1, 8, 26),
    "noise of 16": (1, 16, 26),
    "noise of 32": (1, 32, 26),
    "a quarter of the light, noise of 2": (4, 2, 20),
    "an eighth, noise of 2": (8, 2, 20),
    "an eighth, noise of 4": (8, 4, 20),
    "a sixteenth, noise of 2": (16, 2, 20),
}


def count(model, picture_rgb):
    photo = Photo(encoded(Image.fromarray(picture_rgb), "BMP"))
    return look_at(model, photo, live=True).figures.estimate


def share_left(model, pictures, counts, fault):
    (dimming, noise, quantiser), rng, pairs = fault, np.random.default_rng(0), []
    for picture_rgb, before in zip(pictures, counts, strict=True):
        levels = picture_rgb / dimming + rng.normal(0, noise, (*picture_rgb.shape[:2], 1))
        spoilt = through_h264(levels.round().clip(0, 255).astype(np.uint8), quantiser)
        with suppress(PictureError):
            pairs.append((count(model, spoilt), before))
    if not pairs:
        return "refused"
    after, before = np.sum(pairs, axis=0)
    refused = len(pictures) - len(pairs)
    return f"{after / before:.0%}" + (f"; {refused} refused" if refused else "")


def main(data, path=None):
    model, columns = Model(path), []
    for name in SETS:
        examples = read_set(name, data, "val")
        pictures = [read_rgb(each.path) for each in examples[:: len(examples) // FRAMES][:FRAMES]]
        counts = [count(model, each) for each in pictures]
        columns.append([share_left(model, pictures, counts, each) for each in FAULTS.values()])
    rows = list(zip(FAULTS, *columns, strict=True))
    print(*rows, sep="\n")
    if path is None:
        rewrite_table("models.md", "fault", rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
