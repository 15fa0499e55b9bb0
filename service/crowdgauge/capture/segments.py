"""Fetching HLS over HTTPS. FFmpeg forgets whom it was told to trust when it fetches a segment."""

import io
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import httpx

from crowdgauge.capture import causes
from crowdgauge.errors import CaptureError, LoginRefusedError

MOST_BYTES = 64 * 2**20

type Opener = Callable[[str, int, dict[str, str]], io.BytesIO]


@contextmanager
def https_opener(*, verify: ssl.SSLContext | bool, timeout_s: float) -> Iterator[Opener]:
    with httpx.Client(
        verify=verify, timeout=timeout_s, follow_redirects=True, trust_env=False
    ) as client:
        yield lambda url, _flags, _options: _fetch(client, url)


def _fetch(client: httpx.Client, url: str) -> io.BytesIO:
    # httpx's messages hold the URL, so none is passed on.
    try:
        with client.stream("GET", url) as reply:
            if reply.status_code == httpx.codes.UNAUTHORIZED:
                raise LoginRefusedError(causes.WRONG_PASSWORD)
            if not reply.is_success:
                raise CaptureError(f"the gateway answered {reply.status_code}; check the path")
            file = io.BytesIO()
            for chunk in reply.iter_bytes():
                if file.write(chunk) and file.tell() > MOST_BYTES:
                    raise CaptureError(causes.NOT_VIDEO)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CaptureError(
            causes.UNTRUSTED if "ertificate" in str(error) else causes.SILENT
        ) from None
    file.seek(0)
    return file
