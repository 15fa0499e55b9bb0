"""The code in a how-to, run as a reader would run it."""

import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.rig.processes import COMMAND, Process, wait_for

PAGES = Path(__file__).parents[2] / "docs" / "how-to"
PATH = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
RUNNERS = {
    "sh": ["bash", "-euo", "pipefail", "-c"],
    "python": [sys.executable, "-c"],
    "js": ["node", "--input-type=module", "-e"],
}


def blocks(page, addresses=None):
    """Give each block's language and code, with the test's own servers in place of examples."""
    text = (PAGES / page).read_text()
    for example, ours in (addresses or {}).items():
        text = re.sub(example, ours, text)
    found = re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert not [code for _, code in found if re.search(r"192\.0\.2\.|\.example", code)]
    return found


class Reader(Process):
    """It has a process group of its own, so that what it leaves running ends with it."""

    def __init__(self, language, code, folder, env):
        apart = "import os, sys; os.setsid(); os.execvp(sys.argv[1], sys.argv[1:])"
        command = sys.executable, "-c", apart, *RUNNERS[language], code
        super().__init__(*command, env={"PATH": PATH} | env, cwd=folder)

    def finish(self, within_s=600):
        wait_for(lambda: self.popen.poll() is not None, within_s, explain=lambda: self.output)
        assert self.popen.returncode == 0, self.output
        return self.output

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        super().__exit__()
