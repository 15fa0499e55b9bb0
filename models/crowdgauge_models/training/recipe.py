"""A recipe: the small data file that says what to train, on what, and for how long."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from crowdgauge.errors import TrainingError
from crowdgauge_models.networks import NETWORKS, on_body_of
from crowdgauge_models.networks.columns import Columns
from crowdgauge_models.networks.counter import Counter
from crowdgauge_models.networks.cs_svm import CsSvm
from crowdgauge_models.networks.light import Light

BUILT_IN = Path(__file__).parent.parent / "recipes"


class Ingredient(BaseModel, extra="forbid", frozen=True):
    share: PositiveFloat
    scales: tuple[PositiveFloat, PositiveFloat] = (0.7, 1.5)
    # The scales at which it is also shown four pictures to a crop.
    tile_scales: tuple[PositiveFloat, PositiveFloat] | None = None
    # How much wider its pictures are made, if they were squeezed into squares.
    widened: PositiveFloat = 1.0
    most_heads: PositiveInt | None = None


class Genetic(BaseModel, extra="forbid", frozen=True):
    gene: Literal["filter", "layer"] = "filter"
    population: int = Field(6, ge=3)
    offspring: PositiveInt = 2
    # The share of an offspring's genes that mutate, and by how much.
    mutation_share: float = Field(0.02, ge=0, le=1)
    sigma: PositiveFloat = 0.5
    # Whether sigma is in units of the layer's own weights, which are mostly far smaller than it.
    scaled: bool = True
    # The steps that judge each generation, and the steps of gradient descent after it.
    judging_steps: PositiveInt = 4
    descent_steps: int = Field(0, ge=0)

    @model_validator(mode="after")
    def _leave_survivors(self) -> Self:
        if self.offspring > self.population - 2:
            raise ValueError("two members must survive; lower `offspring` or raise `population`")
        return self

    @property
    def round_steps(self) -> int:
        return self.judging_steps + self.descent_steps


class Svm(BaseModel, extra="forbid", frozen=True):
    nu: float = Field(0.15, gt=0, le=0.5)
    nobody_a_person: PositiveInt = 10
    particles: PositiveInt = 10
    rounds: PositiveInt = 12

    @model_validator(mode="after")
    def _have_a_solution(self) -> Self:
        if self.nu >= (most := 2 / (1 + self.nobody_a_person)):
            raise ValueError(f"an unweighted SVM has no solution; keep `nu` under {most:.2f}")
        return self


class Recipe(BaseModel, extra="forbid", frozen=True):
    name: str = Field(pattern=r"^[\w.-]+$")
    network: str = "light"
    # "imagenet", "random", "shipped", or the path of an exported model.
    start_from: str = "imagenet"
    # The stem's edges and colours need no relearning, and would take over a quarter of each step.
    frozen: Literal["nothing", "stem", "backbone"] = "stem"
    # Whether batch norms take their statistics from this run. A short or narrow run spoils them.
    learn_norms: bool = False
    # Whether a state network's frames are shifted and damaged, or a published counter's mirrored.
    augment: bool = True
    optimiser: Literal["adamw", "sgd"] = "adamw"
    working_side_px: int = Field(1024, ge=64, le=4096, multiple_of=32)
    crop_px: int = Field(320, ge=64, multiple_of=32)
    batch: int = Field(16, ge=2)
    crops: PositiveInt
    learning_rate: PositiveFloat = 1e-3
    # Whether long gradients are shortened. With a squared loss and small batches, that gives
    # crowded pictures less say than the rest.
    clip: bool = True
    # The last share of the run, over which the learning rate falls to nothing.
    cool_down: float = Field(0.4, gt=0, le=1)
    seed: int = Field(0, ge=0)
    sets: dict[str, Ingredient] = {}
    # The folder of a finished run, whose network fills in what the labels leave out.
    teacher: str | None = None
    genetic: Genetic | None = None

    # The rest is for the published methods.
    sigma_px: PositiveFloat | Literal["adaptive"] = 4.0
    # How many fixed places each picture's quarter crops have. With 0, crops are crop_px, anywhere.
    quarters: int = Field(0, ge=0)
    # The first share of the run, in which a network's columns are trained alone.
    columns_alone: float = Field(0, ge=0, lt=1)
    # How many times the weights are scored on the validation split. The best are exported.
    validations: int = Field(0, ge=0)
    svm: Svm = Svm()
    # The keys that change when the recipe is pointed at one of these sets.
    for_set: dict[str, dict[str, Any]] = {}

    @field_validator("network")
    @classmethod
    def _know_the_network(cls, name: str) -> str:
        if name not in NETWORKS:
            raise ValueError(f"there is no such network; use one of {', '.join(NETWORKS)}")
        return name

    @model_validator(mode="after")
    def _suit_the_network(self) -> Self:
        network = NETWORKS[self.network]
        needs = {
            "genetic": "density" in network.outputs and network is not CsSvm,
            "columns_alone": issubclass(network, Columns),
            "teacher": issubclass(network, Light) and "density" in network.outputs,
            "quarters": issubclass(network, Counter),
            "validations": issubclass(network, Counter),
        }
        if unfit := [key for key, fits in needs.items() if getattr(self, key) and not fits]:
            raise ValueError(f"network {self.network} has no use for `{unfit[0]}`; leave it out")
        return self

    @model_validator(mode="before")
    @classmethod
    def _suit_the_start(cls, keys: Any) -> Any:
        if not isinstance(keys, dict):
            return keys
        start = keys.get("start_from", "imagenet")
        frozen = "nothing" if start == "random" else "stem"
        return {"frozen": frozen, "learn_norms": start in ("imagenet", "random")} | keys

    @property
    def steps(self) -> int:
        return -(-self.crops // self.batch)

    def only_set(self) -> str:
        if len(self.sets) != 1:
            cure = f"a `{self.network}` trains on one, so name it there or with --set"
            raise TrainingError(f"recipe {self.name} has {len(self.sets)} `sets`; {cure}")
        return next(iter(self.sets))

    def on_set(self, name: str) -> Self:
        """Give the recipe for this set in place of its own. `ucf_cc_50:2` is part of ucf_cc_50."""
        changes = self.for_set.get(name.partition(":")[0], {}) | {"sets": {name: {"share": 1}}}
        return self.model_validate(self.model_dump() | changes)

    def on_body_of(self, network: str) -> Self:
        """A run that starts from a model keeps that model's body, be it `light` or `thin`."""
        if self.start_from in {"imagenet", "random"}:
            return self
        return self.model_copy(update={"network": on_body_of(self.network, network)})

    def run_name(self, set_name: str | None) -> str:
        return f"{self.name}-{set_name.replace(':', '-')}" if set_name else self.name


def built_in_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*.yaml"))}


def read_recipe(name_or_path: str, set_name: str | None = None) -> Recipe:
    built_in = built_in_recipes()
    path = built_in.get(name_or_path, Path(name_or_path))
    try:
        recipe = Recipe.model_validate(YAML(typ="safe").load(path))
        return recipe.on_set(set_name) if set_name else recipe
    except OSError as error:
        cure = f"give a YAML file, or one of: {', '.join(built_in)}"
        raise TrainingError(f"recipe {path}: {error.strerror}; {cure}") from error
    except YAMLError as error:
        raise TrainingError(f"recipe {path} is not YAML: {error}") from error
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, each['loc']))}: {each['msg']}".removeprefix(": ")
            for each in error.errors()
        )
        raise TrainingError(f"recipe {path}: {'; '.join(faults)}") from error
