"""Starting processes, and waiting for things to happen."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

COMMAND = str(Path(sys.executable).parent / "crowdgauge")
CLEAN_ENV = {key: value for key, value in os.environ.items() if not key.startswith("CROWDGAUGE_")}


def wait_for(find, within_s=30, every_s=0.1, explain=lambda: ""):
    """Give find()'s first true result."""
    deadline = time.monotonic() + within_s
    while not (found := find()):
        assert time.monotonic() < deadline, f"not within {within_s} s: {explain()}"
        time.sleep(every_s)
    return found


def watch(look, for_s, every_s=0.1):
    """Give all that look() sees over a stretch of time, to show that something does not happen."""
    deadline, seen = time.monotonic() + for_s, []
    while time.monotonic() < deadline:
        seen.append(look())
        time.sleep(every_s)
    return seen


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run(*arguments, env=None):
    """Run the installed command to its end."""
    command, env = [COMMAND, *map(str, arguments)], CLEAN_ENV | (env or {})
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=600)


class Process:
    def __init__(self, *command, env=None, cwd=None):
        # A worker with no --data-dir must not leave its spool in the user's own folder.
        self.home = tempfile.TemporaryDirectory()
        self.command, self.cwd = [*map(str, command)], cwd
        self.env = CLEAN_ENV | {"XDG_DATA_HOME": self.home.name} | (env or {})
        self.log = tempfile.NamedTemporaryFile("ab")  # noqa: SIM115
        self.start()

    def start(self):
        self.popen = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=self.log,
            stderr=self.log,
            env=self.env,
            cwd=self.cwd,
        )

    @property
    def output(self):
        return Path(self.log.name).read_text(errors="replace")

    @property
    def ps(self):
        return psutil.Process(self.popen.pid)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self, within_s=15):
        if self.popen.poll() is None:
            self.ps.resume()
            self.popen.terminate()
        try:
            return self.popen.wait(within_s)
        finally:
            self.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.log.close()
        self.home.cleanup()
