"""What `site import` and `site export` do."""

from pathlib import Path
from typing import Any

import httpx

from crowdgauge.cli import data_folder
from crowdgauge.errors import CrowdgaugeError, SiteError
from crowdgauge.site.address import is_loopback

TIMEOUT_S = 300
SHEET = "v1/site/cameras.csv"
EXPORTS = {".csv": SHEET, ".yaml": "v1/site/site.yaml", ".yml": "v1/site/site.yaml"}


class Admin:
    def __init__(self, api_url: str, token: str | None, data_dir: Path) -> None:
        try:
            self.url = url = httpx.URL(f"{api_url.rstrip('/')}/")
        except httpx.InvalidURL:
            raise CrowdgaugeError("write --api-url like https://crowd.example.com") from None
        if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.host)):
            raise CrowdgaugeError("--api-url must start with https://, as the token crosses it")
        # This machine's own token goes to no other.
        own = data_folder.read_admin_token(data_dir) if is_loopback(url.host) else None
        self.token = (token or own or "").strip()
        if not (self.token and self.token.isascii() and self.token.isprintable()):
            raise CrowdgaugeError("give the admin token as --admin-token, or serve's --data-dir")

    def call(self, method: str, path: str, **request: Any) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "text/csv"}
        try:
            reply = httpx.request(
                method, self.url.join(path), headers=headers, timeout=TIMEOUT_S, **request
            )
        except httpx.HTTPError as error:
            cure = "check that the service runs, and --api-url"
            raise CrowdgaugeError(f"the API cannot be reached ({error}); {cure}") from None
        if reply.headers.get("content-type") == "application/problem+json":
            raise SiteError(reply.json()["detail"])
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
