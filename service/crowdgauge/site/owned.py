"""What holds for a location that belongs to the store, and not to a site file."""

from crowdgauge.errors import SiteError
from crowdgauge.site.camera import Camera
from crowdgauge.site.models import is_model_name

NOT_NETWORK = (
    "give a network camera's address, like rtsp://192.0.2.10/stream, or `push`; "
    "only a site file can name a file"
)


class OwnedElsewhereError(SiteError):
    """A location belongs to the site file and the store would change it, or the reverse."""


class ChangedMeanwhileError(SiteError):
    """A location is no longer as it was when the change was drawn up."""


def check_reaches_no_file(camera: Camera) -> None:
    """The API's caller need have no rights on a worker's disk."""
    if camera.is_file:
        raise ValueError(NOT_NETWORK)
    if camera.model is not None and not is_model_name(camera.model):
        raise ValueError("`model` must be the name of an uploaded model; /v1/models lists them")
