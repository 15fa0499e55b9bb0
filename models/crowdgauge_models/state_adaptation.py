"""From a bus's frames, sorted by state, to a model for it, with its error before and after."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pydantic import ValidationError

from crowdgauge.errors import TrainingError
from crowdgauge.readings.bus import STATES, bus_state
from crowdgauge.readings.records import State
from crowdgauge.readings.teaching.layout import VIEWS, VIEWS_FILE
from crowdgauge.readings.teaching.outcome import Outcome, compare_states
from crowdgauge.site.camera import View
from crowdgauge.vision.figures import WHOLE_VIEW
from crowdgauge.vision.model import Model
from crowdgauge.vision.runtime import DeviceChoice
from crowdgauge_models.data.states import StateFrame, read_states, split_states
from crowdgauge_models.evaluation import Case
from crowdgauge_models.export import export
from crowdgauge_models.networks import BODIES
from crowdgauge_models.state_evaluation import labelled_figures
from crowdgauge_models.training.loop import Progress, Run
from crowdgauge_models.training.recipe import Recipe, read_recipe
from crowdgauge_models.training.syllabus import read_lessons


class StateAdaptation:
    def __init__(self, folder: Path, start: Model, name: str, crops: int | None) -> None:
        recipe = read_recipe("state")
        if start.card.network.removesuffix("-state") not in BODIES:
            raise TrainingError(f"{start.path} cannot be adapted; start from the shipped model")
        changes = {"name": name, "start_from": str(start.path), "crops": crops or recipe.crops}
        self.recipe = Recipe.model_validate(recipe.model_dump() | changes)
        self.lessons, self.views = read_lessons(self.recipe, folder), _read_views(folder)
        self.train_on, self.held_out, _ = split_states(read_states(folder))
        if not self.held_out:
            cure = "label frames from more trips, so that each state is seen at several times"
            raise TrainingError(f"no frame can be kept back to test the new model on; {cure}")
        self.before = [self._state(start, frame) for frame in self.held_out]

    def train(self, work_dir: Path, choice: DeviceChoice) -> Iterator[Progress]:
        return Run(self.recipe, self.lessons, work_dir, choice).train()

    def finish(self, work_dir: Path, path: Path) -> Outcome:
        export(work_dir, path)
        new, true = Model(path), [STATES[frame.state] for frame in self.held_out]
        after = [self._state(new, frame) for frame in self.held_out]
        return compare_states(true, self.before, after, len(self.train_on))

    def _state(self, model: Model, frame: StateFrame) -> State:
        view = self.views.get(str(PurePosixPath(frame.name).parent), WHOLE_VIEW)
        case = Case(str(frame.path), frame.path, frame.state)
        [(figures, _)] = labelled_figures(model, [case], view)
        return bus_state(figures, view.thresholds)


def _read_views(folder: Path) -> dict[str, View]:
    """Without its camera's own aisle, the old model would look worse than it is."""
    if not (path := folder / VIEWS_FILE).exists():
        return {}
    try:
        return VIEWS.validate_json(path.read_bytes())
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise TrainingError(f"{path}: {cause}; export the frames again, or remove it") from None
