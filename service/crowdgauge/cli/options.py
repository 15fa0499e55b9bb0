"""The options that commands share. Each is also a CROWDGAUGE_ environment variable."""

from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
import typer

DATA_DIR = platformdirs.user_data_path("crowdgauge")


def option(name: str, help: str, **settings: Any) -> Any:
    variable = f"CROWDGAUGE_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help, **settings)


Sources = Annotated[
    list[str] | None,
    typer.Argument(
        help="Camera addresses or video files. Each becomes a hall.", metavar="SOURCE..."
    ),
]
SiteFile = Annotated[Path | None, option("site", "A YAML file of locations and their cameras.")]
Host = Annotated[str, option("host", "The address to listen on.")]
Port = Annotated[int, option("port", "The port to listen on; 0 picks one.", min=0, max=65535)]
DataDir = Annotated[
    Path,
    option(
        "data-dir", "Where the admin token and stored data live.", show_default="the user's own"
    ),
]
RedisUrl = Annotated[
    str | None,
    option("redis-url", "The Redis to use: redis://host:6379/0, rediss://… or redis+sentinel://…"),
]
AdminToken = Annotated[str | None, option("admin-token", "Use this, not the data folder's token.")]
Origins = Annotated[
    list[str] | None, option("allow-origin", "Let pages from here call the API. Can be repeated.")
]
Device = Annotated[
    Literal["auto", "cpu", "cuda", "webgpu"],
    option("device", "Where to run the model. Auto tries CUDA, then WebGPU."),
]
ModelFile = Annotated[Path | None, option("model", "An ONNX file to use, not the shipped model.")]
Pools = Annotated[
    list[str] | None,
    option("pool", "Take only the locations of this pool, or with * of any. Can be repeated."),
]
Capacity = Annotated[
    float | None,
    option(
        "capacity",
        "Frames a second that this worker can analyse. Locations are shared in proportion.",
        min=0.01,
        max=1e6,
        show_default="measured at the start",
    ),
]
HangTimeout = Annotated[
    int, option("hang-timeout", "Exit if one frame takes this many seconds.", min=5, max=3600)
]
HealthHost = Annotated[str, option("health-host", "The address of --health-port.")]
HealthPort = Annotated[
    int | None, option("health-port", "Answer /healthz and /readyz here.", min=1, max=65535)
]
AsJson = Annotated[bool, option("json", "Print one JSON object a line.")]
DataFolder = Annotated[Path, option("data", "Holds a folder for each data set, or for each state.")]
Pictures = Annotated[
    Path | None, option("pictures", "The labelled frames.", show_default="beside the labels")
]
