"""The only worker, in a network namespace of its own, loses its link to Redis for a while."""

import os
import subprocess
import time
from collections import Counter

from tests.faults.fleet import PEOPLE, Fleet, small_clip
from tests.faults.servers import Lone
from tests.rig.processes import wait_for

NEAR, FAR = "192.0.2.1", "192.0.2.2"


def ip(command, *prefix):
    subprocess.run([*prefix, "ip", *command.split()], check=True)


def link(worker):
    own, pid = os.stat("/proc/self/ns/net").st_ino, worker.popen.pid  # noqa: PTH116
    wait_for(lambda: os.stat(f"/proc/{pid}/ns/net").st_ino != own)  # noqa: PTH116
    ip(f"link set far netns {pid}")
    for command in (f"address add {FAR}/24 dev far", "link set far up", "link set lo up"):
        ip(command, "nsenter", f"--net=/proc/{pid}/ns/net")


def main(for_s):
    """The caller is in a namespace of its own too."""
    ip("link set lo up")
    ip("link add near type veth peer name far")
    ip(f"address add {NEAR}/24 dev near")
    ip("link set near up")
    # A file is a camera on the worker's side of the cut.
    with Fleet(Lone(host=NEAR), apis=1, workers=0, source=small_clip()) as fleet:
        link(worker := fleet.add_worker(prefix=("unshare", "--net")))
        fleet.begin()
        ip("link set near down")
        cut_at = time.time()
        time.sleep(for_s)
        assert fleet.apis[0].reading("a")["status"] == "no_data"
        fleet.witness.mark()
        ip("link set near up")
        waited_s = fleet.back_to_live()
        fleet.check()
        coverages = [
            point["coverage"]
            for key in PEOPLE
            for at, point in fleet.history(key).items()
            if at > cut_at
        ]
        print(worker.output)
        print(f"Live {waited_s:.1f} s after the link returned.")
        print(f"Minutes since the cut, by their coverage: {dict(Counter(coverages))}")
