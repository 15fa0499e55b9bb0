"""The routes, put together."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import FileResponse

from crowdgauge.api import (
    count,
    duty,
    frames,
    gtfs,
    health,
    history,
    live,
    locations,
    metrics,
    models,
    pictures,
    tokens,
)
from crowdgauge.api.alerts import receivers
from crowdgauge.api.alerts import routes as alerts
from crowdgauge.api.guard import Guard
from crowdgauge.api.problems import answer_errors_with_problems, documented
from crowdgauge.api.site import files as site_files
from crowdgauge.api.site import locations as site_locations
from crowdgauge.api.teaching import routes as teaching

STATIC = Path(__file__).parent / "static"
DESCRIPTION = """
Live crowd figures for halls and buses. A reading's `status` is `live`, `partial` (some cameras
are out, so the count is a lower bound) or `no_data` (every figure is null).

`WS /v1/live?location=river-road` sends the reading of each location named, or of all, at once,
and then one a message as they change:

    const socket = new WebSocket("ws://127.0.0.1:8000/v1/live", ["bearer", token]);
    socket.onmessage = (message) => console.log(JSON.parse(message.data).count);
"""
ERRORS = documented(
    unauthorized="A token is needed, or this one is not known.",
    forbidden="The token is not good for this.",
    unprocessable_content="The request cannot be used; `detail` says why.",
)


def create_app(allowed_origins: Sequence[str] = ()) -> FastAPI:
    """The caller sets `state.context` before it serves a request."""
    app = FastAPI(
        title="Crowdgauge",
        version=version("crowdgauge"),
        description=DESCRIPTION,
        # So that /docs tries its calls under a proxy's sub-path.
        servers=[{"url": "."}],
        responses=documented(service_unavailable="Redis cannot be reached."),
        # FastAPI's own pages load from a CDN, and sites are often off the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for module in (
        locations,
        history,
        gtfs,
        duty,
        count,
        frames,
        pictures,
        site_locations,
        site_files,
        models,
        alerts,
        receivers,
        teaching,
        tokens,
        metrics,
    ):
        app.include_router(module.router, responses=ERRORS)
    app.include_router(live.router)
    app.include_router(health.router)
    app.add_api_route("/docs", lambda: FileResponse(STATIC / "docs.html"), include_in_schema=False)
    app.frontend("/", directory=STATIC, fallback=None, check_dir=False)
    answer_errors_with_problems(app)
    app.add_middleware(Guard)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=allowed_origins,
        allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=[
            "Authorization",
            "Content-Type",
            "If-Match",
            "If-Modified-Since",
            "If-None-Match",
        ],
        expose_headers=["Content-Disposition", "ETag", "Retry-After"],
    )
    return app
