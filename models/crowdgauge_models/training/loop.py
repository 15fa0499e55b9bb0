"""The one training loop."""

import copy
import logging
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn
from torch.optim.swa_utils import get_ema_multi_avg_fn
from torch.utils.data import DataLoader

from crowdgauge.errors import DeviceError, TrainingError
from crowdgauge.vision.runtime import DeviceChoice
from crowdgauge_models.training import checkpoint, precision
from crowdgauge_models.training.genetic import Population
from crowdgauge_models.training.lessons import Lessons
from crowdgauge_models.training.optimiser import learning_rate, make_optimiser
from crowdgauge_models.training.recipe import Recipe
from crowdgauge_models.training.retries import WAIT_STEPS, Retries
from crowdgauge_models.training.start import freeze, starting_network

AVERAGE_DECAY = 0.998
SAVE_EVERY_S = 60
# What may change between two sittings of one run. `for_set` has already acted on the other keys.
MAY_CHANGE = {"crops", "cool_down", "sets", "for_set"}

log = logging.getLogger("crowdgauge.training")


class Progress(NamedTuple):
    crops: int
    loss: float


class Run:
    """A recipe being trained in a folder. It goes on from the checkpoint there, if there is one."""

    def __init__(
        self, recipe: Recipe, lessons: Lessons, run_dir: Path, choice: DeviceChoice
    ) -> None:
        torch.manual_seed(recipe.seed)
        if choice == "webgpu":
            raise DeviceError("WebGPU cannot train; use --device auto")
        if choice == "cuda" and not torch.cuda.is_available():
            raise DeviceError("torch finds no working GPU; check `nvidia-smi`, or use --device cpu")
        device = torch.device("cuda" if choice != "cpu" and torch.cuda.is_available() else "cpu")
        self.lessons, self.run_dir, self.device = lessons, run_dir, device
        self.step, self.retries = 0, Retries(recipe.batch)
        resuming = (run_dir / checkpoint.FILE_NAME).exists()
        saved = checkpoint.load_checkpoint(run_dir) if resuming else None
        if saved:
            recipe = recipe.on_body_of(saved["recipe"]["network"])
        self.network, earlier = starting_network(recipe, "random" if saved else recipe.start_from)
        self.recipe = recipe.on_body_of(earlier.network) if earlier else recipe
        self.trained_on = [*(earlier.trained_on if earlier else ()), *lessons.names]
        self.earlier_crops = earlier.crops_seen if earlier else 0
        freeze(self.network, recipe)
        self.network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.average = copy.deepcopy(self.network)
        self.averaged = _floats(self.average), _floats(self.network)
        self.optimiser = make_optimiser(self.network, recipe)
        self.best: checkpoint.Best | None = None
        self.spent_s: dict[str, float] = {}
        self.population = recipe.genetic and Population(
            self.network, recipe.genetic, recipe.seed, afresh=recipe.start_from == "random"
        )
        if saved:
            self._restore(saved)
        self.bfloat16 = precision.choose_bfloat16(device)
        if self.bfloat16 and device.type == "cpu":
            precision.keep_depthwise_in_float32(self.network)

    def train(self) -> Iterator[Progress]:
        with self._autocast():
            self.lessons.prepare(self.network, self.run_dir)
        saved_at, self.counted_s = time.monotonic(), self._clock_s()
        # Making crops is a fifth of the work on a CPU, and nearly all of it beside a GPU.
        workers = (os.cpu_count() or 1) // (5 if self.device.type == "cpu" else 1)
        # Spawned workers notice when this process is killed; a fork server's would live on.
        for pictures_nhwc, targets in DataLoader(
            self.lessons,
            batch_sampler=self.retries.batches(range(self.step, self.recipe.steps)),
            num_workers=max(1, min(workers, WAIT_STEPS // 4)),
            multiprocessing_context="spawn",
            pin_memory=self.device.type == "cuda",
        ):
            sent = [each.to(self.device, non_blocking=True) for each in (pictures_nhwc, *targets)]
            loss = self._learn(sent[0].permute(0, 3, 1, 2).float(), sent[1:])
            self._validate_if_due()
            if self.step == self.recipe.steps or time.monotonic() - saved_at > SAVE_EVERY_S:
                self._save()
                saved_at = time.monotonic()
            yield Progress(self.step * self.recipe.batch, loss)

    def _learn(self, pictures: torch.Tensor, targets: list[torch.Tensor]) -> float:
        if self.population and self.population.judges(self.step):
            with self._autocast():
                loss = self.population.judge(self.step, pictures, targets[0])
            if self.population.breed(self.step):
                self.average.load_state_dict(self.network.state_dict())
            self.step += 1
            return loss
        return self._descend(pictures, targets)

    def _descend(self, pictures: torch.Tensor, targets: list[torch.Tensor]) -> float:
        for group in self.optimiser.param_groups:
            group["lr"] = learning_rate(self.recipe, self.step) * group["share"]
        with self._autocast():
            answers = self.lessons.answer(self.network, pictures, targets)
            loss = self.lessons.loss(pictures, answers, targets)
        self.optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        if self.recipe.clip:
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.optimiser.step()
        self._update_average()
        # Asked last, since the answer waits for a GPU to finish all that it has been given.
        if not loss.isfinite():
            raise TrainingError(f"the loss blew up at step {self.step}; lower the learning_rate")
        self.retries.note(self.step, self.lessons.mistakes(answers, targets))
        self.step += 1
        return loss.item()

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bfloat16)

    def _clock_s(self) -> float:
        return time.process_time() if self.device.type == "cpu" else time.monotonic()

    def _validate_if_due(self) -> None:
        """The validations are spread evenly over the run, and the last is at its end."""
        times = self.recipe.validations
        if self.step * times % self.recipe.steps >= times:
            return
        mae = self.lessons.validate(self.average.eval())
        log.info("MAE %.2f on validation, after %d crops.", mae, self.step * self.recipe.batch)
        if self.best is None or mae < self.best["mae"]:
            weights = copy.deepcopy(self.average.state_dict())
            self.best = checkpoint.Best(mae=mae, step=self.step, average=weights)

    def _update_average(self) -> None:
        # The average starts short, so that the first weights do not linger in it.
        share = max(1 - AVERAGE_DECAY, 9 / (self.step + 10))
        get_ema_multi_avg_fn(1 - share)(*self.averaged, 0)  # type: ignore[no-untyped-call]

    def _save(self) -> None:
        kind, since_s, self.counted_s = self.device.type, self.counted_s, self._clock_s()
        self.spent_s[kind] = self.spent_s.get(kind, 0) + self.counted_s - since_s
        state = checkpoint.Checkpoint(
            recipe=self.recipe.model_dump(),
            step=self.step,
            trained_on=list(dict.fromkeys(self.trained_on)),
            earlier_crops=self.earlier_crops,
            retries=self.retries.due,
            network=self.network.state_dict(),
            average=self.average.state_dict(),
            optimiser=self.optimiser.state_dict(),
            spent_s=self.spent_s,
            best=self.best,
            generation=self.population.generation if self.population else None,
        )
        checkpoint.save_checkpoint(self.run_dir, state)

    def _restore(self, saved: checkpoint.Checkpoint) -> None:
        # The best weights so far were chosen on one set's validation split.
        now = self.recipe.model_dump(
            exclude=MAY_CHANGE - {"sets"} if saved.get("best") else MAY_CHANGE
        )
        before = Recipe.model_validate(saved["recipe"]).model_dump()
        if changed := [key for key, value in now.items() if before[key] != value]:
            raise TrainingError(
                f"{self.run_dir} holds a run with another {', '.join(changed)}; "
                "choose a new folder with --out"
            )
        self.step, self.earlier_crops = saved["step"], saved["earlier_crops"]
        self.trained_on = [*saved["trained_on"], *self.trained_on]
        self.retries.due = saved["retries"]
        self.best, self.spent_s = saved.get("best"), saved.get("spent_s", {})
        if self.population:
            self.population.generation = saved["generation"]
        self.network.load_state_dict(saved["network"])
        self.average.load_state_dict(saved["average"])
        self.optimiser.load_state_dict(saved["optimiser"])


def _floats(network: nn.Module) -> list[torch.Tensor]:
    return [each for each in network.state_dict().values() if each.is_floating_point()]
