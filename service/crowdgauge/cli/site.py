"""`crowdgauge site import` and `crowdgauge site export`, which call a running service."""

from pathlib import Path
from typing import Annotated

import typer

from crowdgauge.cli import options

app = typer.Typer(no_args_is_help=True, help="Import and export a running service's cameras.")

ApiUrl = Annotated[str, options.option("api-url", "The service, like https://crowd.example.com.")]
API_URL = "http://127.0.0.1:8000"


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A CSV file, a row a camera.", metavar="FILE")],
    preview: Annotated[bool, options.option("preview", "Only say what would change.")] = False,
    encoding: Annotated[
        str | None, options.option("encoding", "If it is not UTF-8, UTF-16 or GB18030.")
    ] = None,
    api_url: ApiUrl = API_URL,
    admin_token: options.AdminToken = None,
    data_dir: options.DataDir = options.DATA_DIR,
) -> None:
    """Add and change the locations in a sheet, all or none. None is removed."""
    from crowdgauge.cli.site_transfer import Admin, import_sheet

    import_sheet(Admin(api_url, admin_token, data_dir), file, encoding, preview=preview)


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="A .csv or .yaml file to write.", metavar="FILE")],
    overwrite: Annotated[bool, options.option("overwrite", "Replace FILE if it exists.")] = False,
    api_url: ApiUrl = API_URL,
    admin_token: options.AdminToken = None,
    data_dir: options.DataDir = options.DATA_DIR,
) -> None:
    """Save the cameras as CSV, or the whole site as YAML. Neither holds a password."""
    from crowdgauge.cli.site_transfer import Admin, export_site

    export_site(Admin(api_url, admin_token, data_dir), file, overwrite=overwrite)
