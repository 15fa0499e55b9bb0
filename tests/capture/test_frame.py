import av
import numpy as np
from tests.rig.footage import still

from crowdgauge.capture.colours import ColourCheck
from crowdgauge.capture.frame import Frame, Scaler


def test_hardware_decoders_layout_gives_the_same_pixels():
    planar = av.VideoFrame.from_image(still()).reformat(format="yuv420p")
    wanted, found = (Frame(v, Scaler(), "h264") for v in (planar, planar.reformat(format="nv12")))
    np.testing.assert_array_equal(found.brightness(), wanted.brightness())
    np.testing.assert_allclose(found.to_rgb((512, 384)), wanted.to_rgb((512, 384)), atol=2)


def test_impossible_colours_are_seen_in_that_layout_too():
    sound = av.VideoFrame.from_image(still()).reformat(format="nv12")
    undecoded = av.VideoFrame.from_ndarray(np.zeros((96, 64), np.uint8), "nv12")
    assert [ColourCheck().is_garbled(each) for each in (sound, undecoded)] == [False, True]
