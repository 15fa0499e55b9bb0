"""Cameras as an admin may see them, with no secret; and putting the stored secrets back."""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import quote

from crowdgauge.errors import SiteError
from crowdgauge.site.address import Address, parse_address
from crowdgauge.site.camera import Camera
from crowdgauge.site.location import Location
from crowdgauge.site.owned import check_reaches_no_file

HIDDEN = "***"
# Recorders give the password in a path many names, so only settings known to be harmless show.
HARMLESS = re.compile(
    r"action|app|camera|channel|chn?|cmd|codec|compression|fps|inst|line|port|profile|proto"
    r"|resolution|stream(profile)?|subtype|transportmode|unicast|user(name)?|usr|videocodec",
    re.IGNORECASE,
)
SETTING = re.compile(r"([^/?&=]*)=([^&]+)")
# A stream's key, or what may be the tail of a password that was taken for a path.
KEY = re.compile(r"(?=\d*[A-Za-z])[A-Za-z\d]{16,}|[\da-fA-F]{8}-[\da-fA-F-]{27}|[^/].*(?=@)")
# A shorter key shows in the shape of a word: one that is not like "Streaming", "door2" or "101".
WORD = re.compile(r"(?<![A-Za-z\d%])[A-Za-z\d]+")
PLAIN_WORD = re.compile(
    r"([Hh]26[45])?([A-Z]+|[A-Za-z][a-z]*([A-Z][a-z]{2,})*)?\d{0,2}|\d{3,4}|\d{18,}"
    r"|(?i:ch|cam|channel|stream|track)\d+|\d+p|m3u8"
)
# A password that is a plain word shows by its place: after one of these, or after the user's name.
BEFORE_A_SECRET = ("pass|passwd|password|pwd|key|token|secret", "admin|root")
TYPE_IT = (
    "type the password again; a stored one is used only with the same scheme, host, port and pool"
)
TYPE_ALL = f"type the whole address, with what {HIDDEN} stands for, as it or its login has changed"


def hide(location: Location) -> Location:
    cameras = {key: hide_camera(each) for key, each in location.cameras.items()}
    return location.model_copy(update={"cameras": cameras})


def hide_camera(camera: Camera) -> Camera:
    if (address := camera.address) is None:
        return camera.model_copy(update={"password": HIDDEN if camera.password else None})
    password = HIDDEN if address.password else ""
    return _at(camera, replace(address, path=_hidden_path(address), password=password))


def unhide(location_id: str, given: Location, stored: Location | None) -> Location:
    """Give the location to be stored, with the secrets that were left out or hidden."""
    cameras = {
        key: unhide_camera(location_id, key, each, given.pool, stored)
        for key, each in given.cameras.items()
    }
    return given.model_copy(update={"cameras": cameras})


def unhide_camera(
    location_id: str, camera_id: str, given: Camera, pool: str | None, stored: Location | None
) -> Camera:
    cameras = stored.cameras if stored else {}
    own = cameras[camera_id].address if camera_id in cameras else None
    # The same private address is another machine in another pool's network.
    others = (each.address for each in cameras.values())
    known = [each for each in (own, *others) if each and stored and stored.pool == pool]
    try:
        check_reaches_no_file(given)
        if given.address is None:
            return given.model_copy(update={"username": None, "password": None})
        address = _with_path(_with_password(given, own, known), own, known)
        # Read again as a worker will, in case an "@" in the path would name another host.
        if (camera := _at(given, address)).address != address:
            raise ValueError('write the "@" in the path as %40')
        return camera
    except ValueError as error:
        raise SiteError(f"camera {location_id}/{camera_id}: {error}") from None


def _with_password(given: Camera, own: Address | None, known: list[Address]) -> Address:
    typed = None if given.password == HIDDEN else given.password
    address = parse_address(given.source, given.username or None, typed or None)
    left_out = "password" not in given.model_fields_set and own and own.password
    if address.password or not address.username or not (given.password == HIDDEN or left_out):
        return address
    # A recorder's other channels have the same login.
    for each in _at_same_host(address, known):
        if each.password and (each is own or each.username == address.username):
            return replace(address, password=each.password)
    raise ValueError(TYPE_IT)


def _with_path(address: Address, own: Address | None, known: list[Address]) -> Address:
    if HIDDEN not in address.path:
        return address
    fitting = [
        each
        for each in _at_same_host(address, known)
        # With the new login, so that no change can bring a hidden part into view.
        if _hidden_path(replace(address, path=each.path)) == address.path
    ]
    # A guess between two cameras would count one of them twice.
    paths = {own.path} if own and own in fitting else {each.path for each in fitting}
    if len(paths) != 1:
        raise ValueError(TYPE_ALL)
    return replace(address, path=paths.pop())


def _at_same_host(address: Address, known: Iterable[Address]) -> list[Address]:
    return [each for each in known if str(each) == str(address)]


def _hidden_path(address: Address) -> str:
    path = SETTING.sub(_hidden_setting, address.path)
    for spelling in {address.password, quote(address.password, safe="")} - {""}:
        path = re.sub(rf"(?<![A-Za-z\d]){re.escape(spelling)}(?![A-Za-z\d])", HIDDEN, path)
    start, mark, query = KEY.sub(HIDDEN, path).partition("?")
    for name in filter(None, [*BEFORE_A_SECRET, re.escape(address.username)]):
        start = re.sub(rf"(?i)([/=](?:{name})[/:])[^/]+", rf"\1{HIDDEN}", start)
    items = (each if "=" in each else WORD.sub(_hidden_word, each) for each in query.split("&"))
    return WORD.sub(_hidden_word, start) + mark + "&".join(items)


def _hidden_word(found: re.Match[str]) -> str:
    return found[0] if PLAIN_WORD.fullmatch(found[0]) else HIDDEN


def _hidden_setting(found: re.Match[str]) -> str:
    name, value = found.groups()
    return found[0] if HARMLESS.fullmatch(name) and "=" not in value else f"{name}={HIDDEN}"


def _at(camera: Camera, address: Address) -> Camera:
    login = {"username": address.username or None, "password": address.password or None}
    return camera.model_copy(update={"source": f"{address}{address.path}", **login})
