"""A loaded model: pictures in, maps out."""

import json
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdgauge.errors import DeviceError, ModelError, PictureError
from crowdgauge.site.camera import View
from crowdgauge.site.models import read_model_file
from crowdgauge.vision.blank import is_blank
from crowdgauge.vision.card import FORMAT, INPUT, METADATA_KEY, SHIPPED, Card
from crowdgauge.vision.light import legible
from crowdgauge.vision.pictures import Picture, Pixels
from crowdgauge.vision.quickest import Int8Session, int8_if_better, remembered_int8
from crowdgauge.vision.runtime import FAILURES, Device, open_half_session, open_session

type Precision = Literal["FP32", "FP16", "INT8"]

# By WebGPU, FP16 is no quicker at a worker's batch sizes.
USUAL_PRECISION: dict[Device, Precision] = {"cpu": "INT8", "cuda": "FP16", "webgpu": "FP32"}
# Those whose counts in FP16 and INT8 have been compared with their counts in FP32.
ROUNDED_NETWORKS = {"light"}


class Maps(NamedTuple):
    """One picture's outputs; None where the model has no such output."""

    density: NDArray[np.float32] | None = None
    cover: NDArray[np.float32] | None = None
    # The probabilities of state0 to state3.
    state: NDArray[np.float32] | None = None


class Model:
    """Safe to use from several threads at once."""

    def __init__(
        self,
        path: Path | None = None,
        device: Device = "cpu",
        content: bytes | None = None,
        *,
        precision: Precision | None = None,
    ) -> None:
        """Given the file's content, the path is only what errors call the model.

        A model stays in FP32 if the precision does not suit it or the device.
        """
        self.path, self.device, name = path or SHIPPED, device, str(path or SHIPPED)
        precision = precision or USUAL_PRECISION[device]
        is_shipped = path is None and content is None
        content = read_model_file(self.path) if content is None else content
        rounded = remembered_int8(content, name) if is_shipped and precision == "INT8" else b""
        self.session = open_session(rounded or content, name, device)
        self.card = read_card(self.path, self.session.get_modelmeta().custom_metadata_map)
        if missing := set(self.card.outputs) - {each.name for each in self.session.get_outputs()}:
            raise ModelError(
                f"model {self.path} lacks its `{min(missing)}` output; export it again"
            )
        self.precision: Precision = "FP32"
        if self.card.network not in ROUNDED_NETWORKS:
            pass
        elif precision == "FP16":
            # Not every GPU has FP16.
            with suppress(DeviceError):
                self.session, self.precision = open_half_session(content, name, device), precision
        elif precision == "INT8" and not is_shipped:
            rounded = int8_if_better(content, self.session)
            self.session = open_session(rounded, name, device) if rounded else self.session
        if rounded:
            self.session, self.precision = Int8Session(self.session, content), "INT8"
        # The size of the smallest batch that has failed.
        self.too_many_bytes = inf

    def prepare(self, picture: Picture, view: View, *, live: bool) -> Pixels:
        """Give a picture upright, well lit and at its working size, unless it shows nothing."""
        size_wh = self.card.working_size_wh(picture.size_wh)
        # A fixed size is that of the picture once it is upright.
        sideways = self.card.fixed_size_wh and view.rotate % 180
        picture_rgb = picture.to_rgb(size_wh[::-1] if sideways else size_wh)
        if is_blank(picture_rgb, live=live):
            raise PictureError(
                "the picture is one flat colour, so nothing can be counted; "
                "check that the lens is clear and the room is lit"
            )
        return np.rot90(legible(picture_rgb, live=live), -view.rotate // 90)

    def try_out(self) -> None:
        """Run a 1080p frame, to show that the model gives what its card says."""
        self.run([np.zeros((*self.card.working_size_wh((1920, 1080))[::-1], 3), np.uint8)])

    def run(self, pictures_rgb: Sequence[Pixels]) -> list[Maps]:
        """Run pictures of one size as a batch, or in parts where the device has no room for it."""
        count = len(pictures_rgb)
        if count == 1:
            return self._run(pictures_rgb)
        half = 2 ** ((count - 1).bit_length() - 1)
        size_bytes = 2 * half * pictures_rgb[0].nbytes
        if size_bytes < self.too_many_bytes:
            try:
                return self._run(pictures_rgb)
            except ModelError:
                # Some GPUs bind only 128 MiB at once. Any other fault shows again in the parts.
                self.too_many_bytes = size_bytes
        return self.run(pictures_rgb[:half]) + self.run(pictures_rgb[half:])

    def _run(self, pictures_rgb: Sequence[Pixels]) -> list[Maps]:
        # Each new shape costs cuDNN a search, so batches come in powers of two.
        spare = 2 ** (len(pictures_rgb) - 1).bit_length() - len(pictures_rgb)
        batch = np.stack([*pictures_rgb, *pictures_rgb[:spare]])
        try:
            arrays = self.session.run(self.card.outputs, {INPUT: batch})
        except (ValueError, *FAILURES) as error:
            raise ModelError(f"model {self.path} failed on the {self.device}: {error}") from error
        outputs = dict(zip(self.card.outputs, arrays, strict=True))
        for name, array in outputs.items():
            if fault := _fault_in(name, array, len(batch)):
                raise ModelError(f"model {self.path}: its `{name}` {fault}; train it again")
        return [
            Maps(**{name: array[i] for name, array in outputs.items()})
            for i in range(len(pictures_rgb))
        ]


def _fault_in(name: str, array: NDArray[np.float32], pictures: int) -> str | None:
    if getattr(array, "dtype", None) != np.float32 or not np.isfinite(array).all():
        return "gives no finite 32-bit numbers"
    if name != "state":
        is_map = array.ndim == 3 and len(array) == pictures and array.size
        return None if is_map else "is not one map a picture"
    if array.shape != (pictures, 4) or array.min() < 0 or abs(array.sum(1) - 1).max() > 0.01:
        return "is not four probabilities a picture"
    return None


def read_card(path: Path, metadata: dict[str, str]) -> Card:
    try:
        fields = json.loads(metadata[METADATA_KEY])
        if fields["format"] > FORMAT:
            raise ModelError(f"model {path} is from a newer Crowdgauge; upgrade this one")
        return Card.model_validate(fields)
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"model {path} is not a Crowdgauge model; make one with `crowdgauge export`"
        ) from error
