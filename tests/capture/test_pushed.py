import time

from tests.rig.footage import encoded
from tests.rig.models import cabin
from tests.rig.processes import wait_for

from crowdgauge.capture.pushed import PushFeed
from crowdgauge.site.camera import Camera


def test_frame_that_a_fault_has_overtaken_leaves_the_camera_out():
    feed = PushFeed("bus/main", Camera(source="push", fps=0.01), (frames := []).append)
    feed.push(encoded(cabin(1)), time.monotonic())
    feed.report("the lens fell off")
    feed.start()
    try:
        wait_for(lambda: not feed.newest)
        feed.push(encoded(cabin(2)), later := time.monotonic())
        wait_for(lambda: frames and frames[-1].taken_at == later)
        assert (len(frames), feed.check(time.monotonic())) == (1, None)
    finally:
        feed.stop()
