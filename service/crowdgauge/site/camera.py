"""A camera: where its frames come from, and which parts of them count."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from crowdgauge.site.address import Address, is_url, parse_address
from crowdgauge.site.shapes import Shape, turned
from crowdgauge.site.thresholds import DEFAULT_THRESHOLDS, Thresholds

PUSH = "push"
CPU_FPS = 5.0
PUSH_FPS = 0.2
STRICT = ConfigDict(
    extra="forbid",
    frozen=True,
    allow_inf_nan=False,
    # With any bound, text must be valid Unicode. Half of a \u pair could not be stored.
    str_min_length=0,
    # An error must never quote a password.
    hide_input_in_errors=True,
)

Id = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=64)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class View(BaseModel):
    """How to read a picture. The shapes are drawn on it after it is turned."""

    model_config = STRICT

    rotate: Annotated[int, Field(multiple_of=90, ge=-270, le=270)] = 0
    area: Shape | None = None
    ignore: tuple[Shape, ...] = Field(default=(), max_length=50)
    zones: dict[Name, Shape] = Field(default={}, max_length=50)
    model: str | None = None
    thresholds: Thresholds = DEFAULT_THRESHOLDS

    def with_shapes_turned(self, degrees: int) -> Self:
        shapes = {
            "area": self.area and turned(self.area, degrees),
            "ignore": tuple(turned(each, degrees) for each in self.ignore),
            "zones": {name: turned(each, degrees) for name, each in self.zones.items()},
        }
        return self.model_copy(update=shapes)


class Camera(View):
    source: str = Field(min_length=1, max_length=8192, repr=False)
    username: str | None = Field(default=None, repr=False)
    password: str | None = Field(default=None, repr=False)
    transport: Literal["tcp", "udp"] = "tcp"
    verify_tls: bool = True
    timestamps: bool = True
    fps: Annotated[float, Field(ge=0.001, le=240)] | Literal["all"] | None = None

    @model_validator(mode="after")
    def _check_address(self) -> Self:
        _ = self.address
        return self

    @property
    def address(self) -> Address | None:
        """The address of a network camera; None for a file or pushed frames."""
        if not is_url(self.source):
            return None
        return parse_address(self.source, self.username, self.password)

    @property
    def is_file(self) -> bool:
        return self.source != PUSH and not is_url(self.source)

    def interval_s(self, *, on_gpu: bool = False) -> float:
        """How long to leave between two frames that are analysed."""
        if self.source == PUSH and self.fps is None:
            return 1 / PUSH_FPS
        fps = self.fps or ("all" if on_gpu else CPU_FPS)
        return 0.0 if fps == "all" else 1 / fps
