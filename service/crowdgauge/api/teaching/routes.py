"""The routes for teaching, put together."""

from fastapi import APIRouter, Depends

from crowdgauge.api.access import require_admin
from crowdgauge.api.problems import documented
from crowdgauge.api.teaching import cameras, checks, jobs, kept, switching

router = APIRouter(
    prefix="/v1/teaching",
    tags=["teaching"],
    dependencies=[Depends(require_admin)],
    responses=documented(not_found="There is no such camera, check, frame or job."),
)
for module in (cameras, checks, kept, jobs, switching):
    router.include_router(module.router)
