import av
import numpy as np
import pytest
from PIL import ExifTags, Image
from tests.rig.footage import encoded, still

from crowdgauge.capture.colours import ColourCheck
from crowdgauge.capture.decoding import Decoder
from crowdgauge.capture.frame import Frame, Scaler
from crowdgauge.vision.pictures import Photo


def test_hardware_decoders_layout_gives_the_same_pixels():
    planar = av.VideoFrame.from_image(still()).reformat(format="yuv420p")
    wanted, found = (Frame(v, Scaler(), "h264") for v in (planar, planar.reformat(format="nv12")))
    np.testing.assert_array_equal(found.brightness(), wanted.brightness())
    np.testing.assert_allclose(found.to_rgb((512, 384)), wanted.to_rgb((512, 384)), atol=2)


def test_impossible_colours_are_seen_in_that_layout_too():
    sound = av.VideoFrame.from_image(still()).reformat(format="nv12")
    undecoded = av.VideoFrame.from_ndarray(np.zeros((96, 64), np.uint8), "nv12")
    assert [ColourCheck().is_garbled(each) for each in (sound, undecoded)] == [False, True]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_turned_or_mirrored_frame_is_set_upright_as_a_photo_is(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    photo = Photo(jpeg := encoded(still().resize((128, 96)), exif=exif))
    frame = Decoder(av.CodecContext.create("mjpeg", "r")).decode_picture(av.Packet(jpeg), [])
    assert frame.size_wh == photo.size_wh
    assert abs(frame.to_rgb(photo.size_wh).astype(int) - photo.to_rgb(photo.size_wh)).mean() < 3
