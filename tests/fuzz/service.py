"""A service to send bad requests to. It has only pushed cameras, so it connects to nothing."""

import tempfile
import threading
from contextlib import contextmanager
from itertools import cycle, takewhile
from pathlib import Path

from tests.rig.footage import encoded
from tests.rig.models import cabin, tiny_model
from tests.rig.service import Service, hall

# Calls to these paths could give it an address to connect to, so none is made.
LEFT_OUT = r"^/v1/(site/(trial|cameras\.csv|locations/)|alerts/receivers/)"
REAL = {"location_id": "bus", "camera_id": "main", "route": "7"}


@contextmanager
def running():
    bus = hall("push", fps=1, zones={"door": [[0, 0], [1, 0], [1, 1]]}) | {"kind": "bus"}
    locations = {"bus": bus | {"route": "7"}, "hall": hall("push") | {"public": True}}
    with tempfile.TemporaryDirectory() as folder:
        (model := Path(folder) / "tiny.onnx").write_bytes(tiny_model("density", "cover"))
        with Service("--model", model, locations=locations) as service:
            jpegs, ending = [encoded(cabin(each)) for each in range(3)], threading.Event()

            def keep_pushing():
                for jpeg in takewhile(lambda _: not ending.wait(0.5), cycle(jpegs)):
                    service.push("bus/main", jpeg)

            service.show("bus", jpegs[0])
            (pusher := threading.Thread(target=keep_pushing)).start()
            try:
                yield service
            finally:
                ending.set()
                pusher.join()
