"""On a worker's PYTHONPATH, this gives it the faults that no real input is known to cause.

Its wall clock is an hour ahead. A file in the folder SABOTAGE sets off the fault of its name, once.
Video of one width crashes its decoder every time.
"""

import ctypes
import faulthandler
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

POISON_WIDTH = 128

wall = time.time


def is_due(name):
    with suppress(FileNotFoundError):
        (Path(os.environ["SABOTAGE"]) / name).unlink()
        return True
    return False


def spoil(kind, method, name):
    sound = getattr(kind, method)

    def spoilt(*arguments):
        if threading.current_thread() is not threading.main_thread():
            if is_due(f"{name} hangs"):
                threading.Event().wait()
            if is_due(f"{name} hangs with the GIL"):
                ctypes.PyDLL(None).sleep(3600)
            if name == "decoder" and arguments[0].codec.width == POISON_WIDTH:
                faulthandler._sigsegv()
        return sound(*arguments)

    setattr(kind, method, spoilt)


if "worker" in sys.orig_argv:
    from crowdgauge.capture import feed
    from crowdgauge.capture.decoding import Decoder
    from crowdgauge.cli import working
    from crowdgauge.vision.model import Model

    time.time = lambda: wall() + 3600
    feed.HUNG_S, working.LAST_RESORT_S = 8, 5
    spoil(Decoder, "decode", "decoder")
    spoil(Model, "run", "model")
