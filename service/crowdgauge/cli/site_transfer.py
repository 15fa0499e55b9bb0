"""What `site import` and `site export` do."""

from pathlib import Path
from typing import Any

import httpx

from crowdgauge.cli import data_folder
from crowdgauge.cli.api_client import bearer, may_use_proxy, problem_in, secure_url
from crowdgauge.errors import CrowdgaugeError, SiteError
from crowdgauge.site.address import is_loopback

TIMEOUT_S = 300
SHEET = "v1/site/cameras.csv"
EXPORTS = {".csv": SHEET, ".yaml": "v1/site/site.yaml", ".yml": "v1/site/site.yaml"}


class Admin:
    def __init__(self, api_url: str, token: str | None, data_dir: Path) -> None:
        url = secure_url(api_url)
        # This machine's own token goes to no other.
        own = data_folder.read_admin_token(data_dir) if is_loopback(url.host) else None
        cure = "give the admin token as --admin-token, or serve's --data-dir"
        self.client = httpx.Client(
            base_url=url,
            headers=bearer(token or own, cure) | {"Content-Type": "text/csv"},
            timeout=TIMEOUT_S,
            trust_env=may_use_proxy(url),
        )

    def call(self, method: str, path: str, **request: Any) -> httpx.Response:
        try:
            reply = self.client.request(method, path, **request)
        except httpx.HTTPError as error:
            cure = "check that the service runs, and --api-url"
            raise CrowdgaugeError(f"the API cannot be reached ({error}); {cure}") from None
        if problem := problem_in(reply):
            raise SiteError(problem)
        if not reply.is_success:
            raise CrowdgaugeError(f"the API answered {reply.status_code}; check --api-url")
        return reply


def import_sheet(admin: Admin, file: Path, encoding: str | None, *, preview: bool) -> None:
    query = {"preview": preview} | ({"encoding": encoding} if encoding else {})
    report = admin.call("POST", SHEET, params=query, content=file.read_bytes()).json()
    if report["faults"]:
        faults = "\n".join(f"row {each['row']}: {each['detail']}" for each in report["faults"])
        raise SiteError(f"{file} cannot be imported; put these right first:\n{faults}")
    for change in report["changes"]:
        print(f"{change['action']} {change['id']}")
        for each in change["differences"]:
            camera = f"{each['camera']}: " if each["camera"] else ""
            before = f"{each['before']!r} -> " if each["before"] else ""
            print(f"  {camera}{each['column']} {before}{each['after']!r}")
    if ignored := report["ignored_columns"]:
        print(f"Columns passed over: {', '.join(map(repr, ignored))}")
    counts = ", ".join(f"{report[each]} {each}" for each in ("added", "changed", "unchanged"))
    print(f"{'A preview; nothing was imported' if preview else 'Imported'}. Locations: {counts}.")


def export_site(admin: Admin, file: Path, *, overwrite: bool) -> None:
    if file.suffix.lower() not in EXPORTS:
        raise SiteError(f"{file}: end the name in .csv for the cameras, or .yaml for the site")
    if file.exists() and not overwrite:
        raise SiteError(f"{file} exists already; choose another name, or add --overwrite")
    file.write_bytes(admin.call("GET", EXPORTS[file.suffix.lower()]).content)
    print(f"Saved {file}. It holds no passwords.")
