"""What the commands that call the API share: where a token may go, and why a call was refused."""

from contextlib import suppress

import httpx

from crowdgauge.errors import CrowdgaugeError
from crowdgauge.site.address import is_loopback


def secure_url(api_url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(api_url)
        if url.host and (url.scheme == "https" or (url.scheme == "http" and is_loopback(url.host))):
            return url
    raise CrowdgaugeError(
        "--api-url must start with https://, as the token crosses it; "
        "write it like https://crowd.example.com"
    )


def may_use_proxy(url: httpx.URL) -> bool:
    """httpx would send even a call to this machine to the environment's proxy, token and all."""
    return url.scheme == "https"


def bearer(token: str | None, cure: str) -> dict[str, str]:
    token = (token or "").strip()
    if not (token and token.isascii() and token.isprintable()):
        raise CrowdgaugeError(cure)
    return {"Authorization": f"Bearer {token}"}


def problem_in(reply: httpx.Response) -> str | None:
    """Give the API's own words, if it was the API that answered."""
    is_problem = reply.headers.get("content-type") == "application/problem+json"
    return str(reply.json()["detail"]) if is_problem else None
