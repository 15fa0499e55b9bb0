import cv2
import numpy as np

from crowdgauge.vision.heads import head_points


def test_each_blob_gives_a_point_at_its_middle():
    density = np.zeros((30, 40), np.float32)
    places_yx = [(4, 5), (4, 12), (20, 30)]
    for place in places_yx:
        density[place] = 1
    found = head_points(cv2.GaussianBlur(density, (5, 5), 0.8))
    expected = [((x + 0.5) / 40, (y + 0.5) / 30) for y, x in places_yx]
    assert np.allclose(sorted(found), expected, atol=0.005)


def test_a_crowded_corner_gives_a_point_for_each_head_inside_the_picture():
    density = np.zeros((10, 10), np.float32)
    density[0, 0], density[0, 1] = 2.4, 1.5
    found = np.array(head_points(density))
    assert len(found) == 4
    assert 0 < found.min() <= found.max() < 0.2


def test_an_empty_room_gives_no_points():
    assert head_points(np.full((30, 40), 1e-4, np.float32)) == []
