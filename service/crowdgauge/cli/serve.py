"""`crowdgauge serve`, and its two halves, `api` and `worker`."""

import math
import os
import re
from typing import Annotated

import typer

from crowdgauge.cli import options
from crowdgauge.errors import CrowdgaugeError, StoreError


def serve(
    context: typer.Context,
    sources: options.Sources = None,
    site: options.SiteFile = None,
    host: options.Host = "127.0.0.1",
    port: options.Port = 8000,
    data_dir: options.DataDir = options.DATA_DIR,
    redis_url: options.RedisUrl = None,
    admin_token: options.AdminToken = None,
    require_token: Annotated[
        bool, options.option("require-token", "Ask local callers too, as behind a proxy.")
    ] = False,
    allow_origin: options.Origins = None,
    device: options.Device = "auto",
    model: options.ModelFile = None,
    as_sample: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Count cameras and publish the readings: the API, a worker and, if none is named, a Redis."""
    from crowdgauge.cli.running import run_until_signalled
    from crowdgauge.cli.serving import Serving
    from crowdgauge.site.sources import gather_site

    all_in_one = context.info_name == "serve"
    # For its worker, which keeps its spool there.
    os.environ["CROWDGAUGE_DATA_DIR"] = str(data_dir)
    serving = Serving(
        site=gather_site(site, sources or []),
        site_is_sample=as_sample,
        host=host,
        port=port,
        data_dir=data_dir,
        redis_url=redis_url if all_in_one else _required(redis_url),
        admin_token=admin_token and admin_token.strip(),
        requires_token=require_token or not all_in_one,
        allowed_origins=tuple(map(_origin, allow_origin or [])),
        device=device,
        model=model,
        all_in_one=all_in_one,
    )
    run_until_signalled(serving.run())


def worker(
    redis_url: options.RedisUrl = None,
    device: options.Device = "auto",
    model: options.ModelFile = None,
    pool: options.Pools = None,
    capacity: options.Capacity = None,
    data_dir: options.DataDir = options.DATA_DIR,
    hang_timeout: options.HangTimeout = 60,
    health_host: options.HealthHost = "127.0.0.1",
    health_port: options.HealthPort = None,
    under_serve: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Analyse cameras, learning the site from Redis."""
    from crowdgauge.cli.running import run_until_signalled
    from crowdgauge.cli.working import Working

    if capacity is not None and math.isnan(capacity):
        raise CrowdgaugeError("--capacity is not a number; give frames a second, like 40")
    working = Working(
        redis_url=_required(redis_url),
        device=device,
        model=model,
        pools={name or None for name in pool or [""]},
        capacity=capacity,
        data_dir=data_dir,
        hang_s=hang_timeout,
        health_host=health_host,
        health_port=health_port,
    )
    run_until_signalled(working.run(), with_parent=under_serve)


def _origin(text: str) -> str:
    if not re.fullmatch(r"\*|https?://[^/*]+", origin := text.rstrip("/").lower()):
        raise CrowdgaugeError(f"--allow-origin {text}: write it like https://board.example")
    return origin


def _required(redis_url: str | None) -> str:
    if not redis_url:
        raise StoreError(
            "the API and the workers meet in a Redis; name it with --redis-url or "
            "CROWDGAUGE_REDIS_URL, or run `crowdgauge serve`, which starts its own"
        )
    return redis_url
