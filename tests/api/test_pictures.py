import base64
import io

import httpx
from PIL import Image
from tests.rig.service import bearer

LOBBY = "/v1/locations/lobby/cameras/main/picture"


def image_of(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture["image"].partition(",")[2])))


def test_the_admin_sees_the_picture_with_its_heads(service):
    reply = service.client.get(LOBBY, params={"side_px": 480})
    picture = reply.json()["picture"]
    assert reply.headers["cache-control"] == "no-store"
    assert list(image_of(picture).size) == picture["size_wh"]
    assert max(picture["size_wh"]) == 480
    assert len(picture["heads_xy"]) == picture["figures"]["count"] > 0
    assert set(picture["figures"]["zones"]) == {"left"}


def test_a_view_is_tried_without_being_saved(service):
    view = {"rotate": 90, "zones": {"top": [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]}}
    picture = service.client.post(LOBBY, params={"heatmap": True}, json=view).json()["picture"]
    width, height = image_of(picture).size
    assert width < height
    assert set(picture["figures"]["zones"]) == {"top"}
    assert set(service.reading("lobby")["zones"]) == {"left"}


def test_a_picture_that_cannot_be_counted_is_shown_with_the_reason(service):
    picture = service.client.post(LOBBY, json={"model": "absent"}).json()["picture"]
    assert picture["figures"] is None
    assert "model absent is not in the store" in picture["reason"]


def test_only_the_admin_sees_pictures(service):
    viewer = bearer(service.make_token()["token"])
    assert service.client.get(LOBBY, headers=viewer).status_code == 403
    assert httpx.get(service.url + LOBBY).status_code == 401
