"""Schemathesis against a service of its own: with any ids, then with those of a live camera."""

import subprocess
import tempfile
from pathlib import Path

from tests.fuzz.service import LEFT_OUT, REAL, running
from tests.rig.service import ADMIN_TOKEN

# These two are documented answers: for a camera that has no frame, and a store with no room.
CHECKS = '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "3xx", "4xx", "503", "507"]\n'
REAL_IDS = "[parameters]\n" + "".join(f'{key} = "{value}"\n' for key, value in REAL.items())
OPTIONS = (
    "--checks not_a_server_error --seed 0 --no-shrink --warnings off "
    "--max-redirects 0 --request-timeout 30 --suppress-health-check all --continue-on-failure"
)


def main(options):
    failed = False
    with running() as service, tempfile.TemporaryDirectory() as folder:
        command = ["uv", "tool", "run", "schemathesis", "run", f"{service.url}/openapi.json"]
        command += [*OPTIONS.split(), "--max-examples", str(options.examples)]
        command += ["--exclude-path-regex", LEFT_OUT, "-H", f"Authorization: Bearer {ADMIN_TOKEN}"]
        for settings in (CHECKS + REAL_IDS, CHECKS):
            (Path(folder) / "schemathesis.toml").write_text(settings)
            failed |= subprocess.call(command, cwd=folder) != 0
        if "Traceback" in service.output:
            print(service.output)
            return True
    return failed
