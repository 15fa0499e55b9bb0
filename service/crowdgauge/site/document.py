"""A site file's YAML, read as text with the line of each value."""

import os
import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from crowdgauge.errors import SiteError
from crowdgauge.site.address import is_url
from crowdgauge.site.camera import PUSH
from crowdgauge.site.models import is_model_name

MOST_BYTES = 16 * 2**20
MOST_VALUES = 2_000_000
MOST_CHARACTERS = 4 * MOST_BYTES
MOST_DEPTH = 20
NOT_YAML = (
    "this is not valid YAML; indent with spaces, put a plain space after each `key:`, close each "
    'bracket, and put text with special characters in quotes (inside braces, "${NAME}" too)'
)

type Place = tuple[str | int, ...]


class Document:
    """The file's values, and the line of each.

    Every value stays text until its field says what it is. YAML's own guesses would turn the
    password 0123 into 123, and route 1.10 into 1.1.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.text, self.count, self.characters = path, "", 0, 0
        self.lines: dict[Place, int] = {(): 1}
        self.values = self._read(self._parse(), ())

    def fault(self, place: Place, message: str, shown: Place | None = None) -> str:
        while place not in self.lines:
            place = place[:-1]
        # What follows a colon in a key may be a password that lacks the space before it.
        keys = (place if shown is None else shown)[1:]
        where = ".".join(str(key).partition(":")[0] for key in keys)
        return f"{self.path}, line {self.lines[place]}: {where and f'{where}: '}{message}"

    def _parse(self) -> Node:
        try:
            if self.path.stat().st_size > MOST_BYTES:
                raise SiteError(f"{self.path} is over 16 MB, the limit for a site file")
            self.text = self.path.read_text("utf-8-sig")
            # Parsing takes 500 bytes of memory for a value, which may be two of the file's.
            if sum(map(self.text.count, (",", "\n", "[", "{", "- "))) > MOST_VALUES:
                raise SiteError(f"{self.path} has over 2 million values, the limit for a site file")
            yaml = YAML(typ="safe", pure=True)
            # The warning would quote two lines, which may hold a password.
            yaml.composer.warn_double_anchors = False
            root: Node | None = yaml.compose(self.text)
        except OSError as error:
            raise SiteError(f"{self.path}: {error.strerror}; check the path") from None
        except UnicodeDecodeError:
            raise SiteError(f"{self.path} is not UTF-8 text; save it as UTF-8") from None
        except (YAMLError, RecursionError, ValueError, OverflowError, AssertionError) as error:
            # The parser's own message quotes the line, which may hold a password.
            raise SiteError(f"{self.path}, line {_line_of(error, self.text)}: {NOT_YAML}") from None
        if root is None:
            raise SiteError(f"{self.path}, line 1: the file is empty; start it with `locations:`")
        return root

    def _read(self, node: Node, place: Place, depth: int = 0) -> Any:
        self.count += 1
        self.lines.setdefault(place, node.start_mark.line + 1)
        if self.count > MOST_VALUES or depth > MOST_DEPTH:
            raise SiteError(self.fault(place[:2], "too many values, or too deeply nested"))
        if (node.anchor and not node.value) or not str(node.tag).startswith("tag:yaml.org"):
            raise SiteError(self.fault(place, "text that starts with ! or & needs quotes"))
        if place[4:] == ("password",) and self._is_misread(node):
            raise SiteError(self.fault(place, "YAML would change this; put it in quotes"))
        if isinstance(node, MappingNode):
            return self._read_mapping(node, place, depth + 1)
        if isinstance(node, SequenceNode):
            return [self._read(item, (*place, i), depth + 1) for i, item in enumerate(node.value)]
        return None if str(node.tag).endswith(":null") else self._read_text(node, place)

    def _is_misread(self, node: Node) -> bool:
        """YAML takes " #" as the start of a comment, and "&word " as a label."""
        rest = self.text[node.end_mark.index : node.end_mark.index + 3]
        unquoted = isinstance(node, ScalarNode) and not node.style
        cut = node.anchor or re.match(r" #\S", rest)
        return unquoted and bool(
            str(node.tag).endswith(":null") or (cut and "${" not in node.value)
        )

    def _read_mapping(self, node: MappingNode, place: Place, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            if merged := _merged(key_node, value_node):
                # Read as if they stood here, so that a file among them is found.
                for each in merged:
                    inherited = self._read(each, place, depth) | inherited
                continue
            key = self._plain(key_node, place)
            self.lines[*place, key] = key_node.start_mark.line + 1
            if key in own:
                raise SiteError(self.fault((*place, key), "this key is here twice; keep one"))
            own[key] = self._read(value_node, (*place, key), depth)
        return inherited | own

    def _plain(self, node: Node, place: Place) -> str:
        if not isinstance(node.value, str):
            raise SiteError(self.fault(place, "a key must be plain text; put it in quotes"))
        # A label's text counts each time that it is used.
        self.characters += len(node.value)
        if self.characters > MOST_CHARACTERS:
            raise SiteError(self.fault(place[:2], "too much text, with its labels written out"))
        if re.search(r"[\ud800-\udfff]", node.value):
            return self._paired(node.value, place)
        return node.value

    def _paired(self, text: str, place: Place) -> str:
        """JSON writes a rare character as two escapes, which YAML leaves apart."""
        try:
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            cure = "a \\u escape here is half a character; type the character itself"
            raise SiteError(self.fault(place, cure)) from None

    def _read_text(self, node: Node, place: Place) -> str:
        def expand(found: re.Match[str]) -> str:
            if found[0] == "$${":
                return "${"
            if found[1] is None:
                cure = "write a variable as ${NAME}, or a plain ${ as $${"
            elif not (value := os.environ.get(found[1])):
                cure = f"the environment variable {found[1]} is not set; set it before starting"
            else:
                return value
            raise SiteError(self.fault(place, cure))

        text = re.sub(r"\$\$\{|\$\{(?:(\w+)\})?", expand, self._plain(node, place))
        if place[2:3] == ("cameras",) and place[4:] in {("source",), ("model",)}:
            return self._locate(text, place)
        return text

    def _locate(self, text: str, place: Place) -> str:
        """A file is named from the site file's folder, and workers run elsewhere."""
        is_model = place[-1] == "model"
        if is_model_name(text) if is_model else text == PUSH or is_url(text):
            return text
        path = (self.path.parent / os.path.expanduser(text)).absolute()  # noqa: PTH111
        if not path.is_file():
            other = (
                "an uploaded model's name"
                if is_model
                else "an address like rtsp://192.0.2.10/stream"
            )
            cure = f"check the path, or give {other}"
            raise SiteError(self.fault(place, f"there is no such file; {cure}"))
        return str(path)


def _merged(key: Node, value: Node) -> list[Node]:
    """Give the mappings that `<<` takes in. The first of them wins."""
    if key.value != "<<":
        return []
    nodes = value.value if isinstance(value, SequenceNode) else [value]
    return nodes if all(isinstance(each, MappingNode) for each in nodes) else []


def _line_of(error: Exception, text: str) -> int:
    """A key with no space after its colon runs on, and the parser stops only on a later line."""
    mark = getattr(error, "problem_mark", None)
    lines = text.split("\n")[: mark.line + 1 if mark else 1]
    run_on = re.compile(r"\s*[\w-]+(:\S|\N{FULLWIDTH COLON})")
    return next((number for number, line in enumerate(lines, 1) if run_on.match(line)), len(lines))
