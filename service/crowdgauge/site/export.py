"""The site as a site file, with a variable in the place of each secret."""

import io
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import SafeRepresenter

from crowdgauge.site.hiding import HIDDEN, hide
from crowdgauge.site.location import Site


class _Representer(SafeRepresenter):
    """A shape takes one line."""


_Representer.add_representer(
    list, lambda self, value: self.represent_sequence("tag:yaml.org,2002:seq", value, True)
)


def as_yaml(site: Site) -> str:
    shown = site.model_copy(update={"locations": {k: hide(v) for k, v in site.locations.items()}})
    fields, names = _escaped(shown.model_dump(mode="json", exclude_defaults=True)), set[str]()

    def variable(*words: str) -> str:
        # As a shell can set it: in ASCII, and with no digit first.
        name = stem = re.sub(r"[^A-Z0-9]+|^(?=[0-9])", "_", "_".join(words).upper())
        while name in names:
            name = f"{stem}_{len(names)}{name.removeprefix(stem)}"
        names.add(name)
        return f"${{{name}}}"

    for location_id, location in fields.setdefault("locations", {}).items():
        for camera_id, camera in location["cameras"].items():
            _fill_in(camera, partial(variable, location_id, camera_id))
    if upstream := fields.get("gtfs", {}).get("upstream"):
        upstream["url"] = variable("upstream", "url")
        for header in upstream.get("headers", ()):
            upstream["headers"][header] = variable("upstream", header)
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.Representer, yaml.default_flow_style, yaml.width = _Representer, False, 4096
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(fields, text)
    return text.getvalue()


def _fill_in(camera: dict[str, Any], variable: Callable[[str], str]) -> None:
    camera["source"] = re.sub(re.escape(HIDDEN), lambda _: variable("key"), camera["source"])
    if "password" in camera:
        camera["password"] = variable("password")
    if "model" in camera:
        # A site file's model is stored as FILE@HASH.
        camera["model"] = re.sub(r"@[\da-f]{16}$", "", camera["model"])


def _escaped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _escaped(each) for key, each in value.items()}
    return value.replace("${", "$${") if isinstance(value, str) else value
