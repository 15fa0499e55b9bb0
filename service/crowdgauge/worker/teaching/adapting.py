"""`crowdgauge adapt` as a child process, which gives way to the counting."""

import asyncio
import logging
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from pydantic import ValidationError

from crowdgauge.cores import usable_cores
from crowdgauge.errors import TrainingError
from crowdgauge.readings.teaching.outcome import Outcome, Step

NICENESS = 5
# Ctrl-C reaches the child as well as the worker.
INTERRUPTED = 128 + signal.SIGINT
FAILED = "the training failed unexpectedly; see the worker's log"

logger = logging.getLogger(__name__)


def can_train() -> bool:
    return all(map(find_spec, ("torch", "timm", "onnxscript")))


async def adapt(
    labels: Path, start: Path, out: Path, on_step: Callable[[Step], None], *, on_gpu: bool
) -> Outcome | None:
    """Give None if the child was stopped from outside. It ends by itself if this process dies."""
    threads = max(1, usable_cores() // 2)
    # Its temporary files then go with the folder, however it ends.
    settings = {"OMP_NUM_THREADS": str(threads), "TMPDIR": str(out.parent)}
    with (log := out.with_suffix(".log")).open("wb") as stderr:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "crowdgauge", "adapt", "--json", labels),
            *("--model", start, "--out", out, "--device", "auto" if on_gpu else "cpu"),
            env=os.environ | settings,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=stderr,
        )
    assert child.stdout
    outcome = None
    try:
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + NICENESS)
        async for line in child.stdout:
            # A library may print a line of its own.
            with suppress(ValidationError):
                on_step(step := Step.model_validate_json(line))
                outcome = step.outcome
        code = await child.wait()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if code > 0 and code != INTERRUPTED:
        raise TrainingError(_cause(log.read_text(errors="replace"), out.parent))
    return outcome


def _cause(said: str, folder: Path) -> str:
    last = said.strip().rpartition("\n")[2]
    if last.startswith("error: "):
        return last.removeprefix("error: ").replace(f"{folder}/", "")
    logger.error("`crowdgauge adapt` failed:\n%s", said[-4000:])
    return FAILED
