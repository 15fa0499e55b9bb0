"""`crowdgauge adapt`."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crowdgauge.cli.options import AsJson, Device, Pictures, option
from crowdgauge.cli.training import follow, train_extra
from crowdgauge.errors import TrainingError

if TYPE_CHECKING:
    from crowdgauge.readings.teaching.outcome import Outcome

LABELS_HELP = "A file of clicked heads, a folder of them, or a folder that holds state0 to state3."


def adapt(
    labels: Annotated[Path, typer.Argument(help=LABELS_HELP)],
    pictures: Pictures = None,
    out: Annotated[Path, option("out", "The new model file.")] = Path("adapted.onnx"),
    model: Annotated[
        Path | None, option("model", "Start from this, not the shipped model.")
    ] = None,
    crops: Annotated[
        int | None,
        option("crops", "How long to train.", min=8, show_default="by the number of frames"),
    ] = None,
    device: Device = "auto",
    as_json: AsJson = False,
) -> None:
    """Teach a model one camera, from about 20 frames whose heads you have clicked."""
    from crowdgauge.readings.teaching.outcome import Step
    from crowdgauge.vision.model import Model

    # Checked first, as minutes of work would be lost on it.
    if out.exists():
        raise TrainingError(f"{out} exists already; name another file with --out, or remove it")
    out.parent.mkdir(parents=True, exist_ok=True)
    with train_extra():
        from crowdgauge_models.adaptation import Adaptation
        from crowdgauge_models.data.states import holds_states
        from crowdgauge_models.labels.reading import read_labels
        from crowdgauge_models.state_adaptation import StateAdaptation

    name = re.sub(r"[^\w.-]+", "-", out.stem)
    job = (
        StateAdaptation(labels, Model(model), name, crops)
        if holds_states(labels)
        else Adaptation(read_labels(labels, pictures), Model(model), name, crops)
    )
    total = job.recipe.crops
    with tempfile.TemporaryDirectory(prefix=".adapting-", dir=out.parent) as work:
        if as_json:
            for done, _ in job.train(Path(work), device):
                print(Step(crops=min(done, total), of=total).model_dump_json(), flush=True)
        else:
            sizes = f"{len(job.train_on)} frames, with {len(job.held_out)} kept back"
            print(f"Training on {sizes}.", flush=True)
            follow(job.train(Path(work), device), 0, total)
        outcome = job.finish(Path(work), out)
    if as_json:
        print(Step(crops=total, of=total, outcome=outcome).model_dump_json())
    else:
        _report(outcome, out)


def _report(outcome: Outcome, out: Path) -> None:
    counts = outcome.mean_count is not None
    shown = f", which show {outcome.mean_count} people on average" if counts else ""
    print(f"On the frames kept back{shown}:")
    for when, each in (("before", outcome.before), ("after", outcome.after)):
        if counts:
            print(
                f"  {when:6}  MAE {each.error:.2f}, bias {each.bias:+.2f}, by cell {each.by_cell}"
            )
        else:
            print(f"  {when:6}  {each.error:.0%} in the wrong state")
    if outcome.better:
        print(f"The new model is better. Give it to the camera with `model: {out}`.")
    else:
        print(
            f"The new model, {out}, is no better on these {outcome.held_out} frames. "
            "Check the labels. A few frames can mislead, so label some more, "
            "and compare the two models on them with `crowdgauge evaluate`."
        )
