"""The `crowdgauge` command."""

import logging
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from crowdgauge.cli import (
    adapt,
    backup,
    count,
    doctor,
    evaluate,
    frames,
    relay,
    serve,
    site,
    thresholds,
    train,
)
from crowdgauge.errors import CrowdgaugeError

# Typer's tracebacks would show local variables, and so passwords.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(count.count)
app.command()(serve.serve)
app.command("api", help="Publish readings and count photos, beside separate workers.")(serve.serve)
app.command()(serve.worker)
app.command()(relay.relay)
app.command()(doctor.doctor)
app.add_typer(site.app, name="site")
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(frames.frames)
for command in (
    adapt.adapt,
    thresholds.thresholds,
    train.train,
    train.export,
    evaluate.evaluate,
    train.density,
):
    app.command(rich_help_panel="Models (these need the `train` extra)")(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"crowdgauge {version('crowdgauge')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Live crowd figures for halls and buses, from the cameras you already have."""


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("crowdgauge").setLevel(logging.INFO)
    try:
        app(prog_name="crowdgauge")
    except CrowdgaugeError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(f"error: {error.filename}: {error.strerror}; check the path and who owns it")
