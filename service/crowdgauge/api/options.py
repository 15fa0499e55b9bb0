"""The options in a URL's query."""

import re
from collections.abc import Set

from pydantic import BeforeValidator
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection


def refuse_unknown(connection: HTTPConnection, options: Set[str]) -> None:
    """For a call that would give a wrong number, or do harm, if it passed over a misspelt one."""
    if unknown := sorted(connection.query_params.keys() - options):
        raise HTTPException(422, f"`{unknown[0]}` is not known; use {', '.join(sorted(options))}")


def _with_plus(text: object) -> object:
    if not isinstance(text, str):
        return text
    return re.sub(r"(?<=:\d\d)(\.\d+)? (?=\d\d:?\d\d$)", r"\1+", text)


# The "+" of a time's offset arrives as a space, unless the sender has encoded it.
WITH_PLUS = BeforeValidator(_with_plus)
