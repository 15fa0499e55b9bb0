"""Ways to spoil a good file: its bytes, its words, or the values in its JSON."""

import json
import re
from contextlib import suppress

WORDS = (
    *("", " ", "0", "-1", "1e308", "-1e308", "1e-320", "1e999", "nan", "9" * 400, "9" * 5000, "²"),
    *("null", "true", "[]", "{}", "[[]]", "~", "*a", "&a", "<<", "? ", "!!binary", "- ", ": "),
    *("${", "${NO_SUCH}", '"', "'", ",", ";", "\t", "\n", "\r", "\0", "\ufeff", "\x85", "天", "%"),
    *(".", "..", "/", "../..", "a" * 300, "a/" * 3000, "~nobody-at-all/a", "[::", "http://[", "@"),
    *('"\\ud800"', '"\\0"', "&#0;", "&a;", "0000-00-00", "9999-12-31", "24:00-24:00", "America"),
)
VALUES = (None, True, [], {}, [[]], [None], [{}], {"": None}, 0, -1, 1e308, 1e-320, 10**400, *WORDS)
VALUES += ("\ud800", float("nan"), float("inf"), [0] * 4, [1e308] * 4, [[1e308, 0], [-1e308, 0]])


def spoil(content, random):
    for _ in range(random.choice([1, 1, 2, 4])):
        content = random.choice([_bytes, _word, _word, _lines, _value, _value])(content, random)
    return content


def _bytes(content, random):
    at, length = random.randint(0, len(content)), random.choice([0, 1, 1, 4, 10_000])
    return (
        content[:at] + random.randbytes(random.choice([0, 1, length % 7])) + content[at + length :]
    )


def _word(content, random):
    spans = [each.span() for each in re.finditer(rb"[\w./-]+", content)]
    start, end = random.choice(spans or [(0, 0)])
    return content[:start] + random.choice(WORDS).encode() + content[random.choice([start, end]) :]


def _lines(content, random):
    lines = content.split(b"\n")
    lines[random.randrange(len(lines))] = random.choice([b"", *lines])
    return b"\n".join(lines)


def _value(content, random):
    with suppress(ValueError):
        holder, key = random.choice(list(_places(top := [json.loads(content)])))
        holder[key] = random.choice(VALUES)
        return json.dumps(top[0]).encode()
    return _word(content, random)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])
