"""Checking that a site's models can read its cameras, and packing their files for the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crowdgauge.errors import ModelError, SiteError
from crowdgauge.site.location import Site
from crowdgauge.site.models import is_model_name, read_model_file
from crowdgauge.store.models import NewModel
from crowdgauge.store.store import PackedSite
from crowdgauge.vision.figures import check_aisles
from crowdgauge.vision.model import Model


def pack_site(site: Site, default: Model) -> PackedSite:
    """Give the site with each model's path replaced by its name in the store."""
    check_aisles(site.locations)
    for name, kind in site.cameras_with_model(None).items():
        with _naming(name):
            default.card.check_fits(kind)
    models = {path: _pack(site, path) for path in site.models if not is_model_name(path)}
    fields = site.model_dump(exclude_defaults=True)
    for location in fields.get("locations", {}).values():
        for camera in location["cameras"].values():
            if camera.get("model") in models:
                camera["model"] = models[camera["model"]].entry.name
    return PackedSite(Site.model_validate(fields), tuple(models.values()))


def _pack(site: Site, path: str) -> NewModel:
    cameras = site.cameras_with_model(path)
    with _naming(next(iter(cameras))):
        content = read_model_file(Path(path))
        model = Model(Path(path), content=content)
        model.try_out()
    for name, kind in cameras.items():
        with _naming(name):
            model.card.check_fits(kind)
    return NewModel.of(Path(path).name, content, "file")


@contextmanager
def _naming(camera: str) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise SiteError(f"camera {camera}: {error}") from error
