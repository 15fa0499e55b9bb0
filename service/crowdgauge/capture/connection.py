"""Opening a network camera, and saying in plain words why that failed."""

import errno
import ssl
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import av
import av.error
import certifi
from av.container import InputContainer

from crowdgauge.capture.causes import ENDED, NOT_VIDEO, SILENT, UNTRUSTED, WRONG_PASSWORD
from crowdgauge.capture.decoding import Log
from crowdgauge.capture.logins import taking_turns
from crowdgauge.capture.segments import https_opener
from crowdgauge.errors import CaptureError, LoginRefusedError
from crowdgauge.site.address import Address
from crowdgauge.site.camera import Camera

TIMEOUT_S = 5
DEADLINE_S = 12
CAUSES: dict[type[Exception], str] = {
    av.error.HTTPNotFoundError: "nothing is at that path (404); check it in the maker's manual",
    av.error.HTTPBadRequestError: "the path was refused (400); check it in the maker's manual",
    av.error.HTTPForbiddenError: "this user may not view the camera (403); check its rights",
    av.error.HTTPServerError: "the camera has a fault of its own (5xx); check its limit on viewers",
    av.error.InvalidDataError: NOT_VIDEO,
    ConnectionRefusedError: "the connection was refused; check the address and the port",
    ConnectionError: ENDED,
    EOFError: ENDED,
    TimeoutError: SILENT,
    av.error.ExitError: SILENT,
}
LOGGED_CAUSES = {
    "Failed to resolve": "the host name is not known; check its spelling",
    "ertificate": UNTRUSTED,
    "not on whitelist": "the address leads to something that is not a network camera; check it",
    "Unsupported Transport": "the camera refuses this `transport`; try the other of tcp and udp",
}


@contextmanager
def connect(camera: Camera, address: Address, log: Log, *, wary: bool) -> Iterator[InputContainer]:
    with ExitStack() as stack:
        opener = None
        if address.scheme == "https" and ".m3u8" in address.path:
            trust = camera.verify_tls and ssl.create_default_context(cafile=_authorities())
            opener = stack.enter_context(https_opener(verify=trust, timeout_s=TIMEOUT_S))
        with taking_turns(address), _explained(log):
            container = av.open(
                address.reveal(),
                "r",
                options=_options(camera, address) | ({"http_persistent": "0"} if opener else {}),
                # Reads have FFmpeg's own time-out. PyAV's takes the GIL many times in each.
                timeout=(DEADLINE_S, DEADLINE_S if wary else None),
                io_open=opener,
            )
        with container, _explained(log):
            log.clear()
            yield container


@contextmanager
def _explained(log: Log) -> Iterator[None]:
    # PyAV's messages hold the whole URL, so none is passed on, not even as a cause.
    started_at = time.monotonic()
    try:
        yield
    except av.error.HTTPUnauthorizedError:
        raise LoginRefusedError(WRONG_PASSWORD) from None
    except av.FFmpegError as error:
        said = " ".join(text for _, _, text in log)
        causes = [cause for sign, cause in LOGGED_CAUSES.items() if sign in said]
        # FFmpeg reports a server that has gone quiet as one that sends rubbish.
        vague = isinstance(error, av.error.InvalidDataError) or error.errno == errno.EIO
        if vague and time.monotonic() - started_at >= TIMEOUT_S:
            causes.append(SILENT)
        causes += [cause for kind, cause in CAUSES.items() if isinstance(error, kind)]
        other = f"the camera cannot be read ({error.strerror}); check its address and the network"
        raise CaptureError(causes[0] if causes else other) from None


def _authorities() -> str:
    return ssl.get_default_verify_paths().cafile or certifi.where()


def _options(camera: Camera, address: Address) -> dict[str, str]:
    timeout_us = str(TIMEOUT_S * 1_000_000)
    options = {
        # No `file`: a playlist or a redirect must not lead to this machine's disk.
        "protocol_whitelist": "rtsp,rtsps,rtp,udp,tcp,tls,http,https,httpproxy,rtmp,rtmps,crypto",
        "rw_timeout": timeout_us,
        "formatprobesize": "131072",
        "fpsprobesize": "0",
        "analyzeduration": "2000000",
        "tls_verify": str(int(camera.verify_tls)),
        "ca_file": _authorities(),
        # Left empty, it is taken from the environment, and that proxy would be sent the password.
        "http_proxy": "none",
    }
    if address.scheme.startswith("rtsp"):
        return options | {
            "timeout": timeout_us,
            "rtsp_transport": camera.transport,
            "allowed_media_types": "video",
            "analyzeduration": "100000",
            # With a queue, lost packets are logged. Over TCP none can come out of order.
            "reorder_queue_size": "2" if camera.transport == "tcp" else "100",
            "max_delay": "100000",
            "buffer_size": str(4 * 2**20),
        }
    # HLS starts at its newest segment, and gives up on a playlist that has stopped growing.
    return options | {"live_start_index": "-1", "m3u8_hold_counters": "8"}
