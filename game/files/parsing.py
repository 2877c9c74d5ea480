"""Parses TOML and JSON so that every refusal is quick and has its line."""

import math
import re
import tomllib
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import msgspec

from thumbdrive.errors import BadInput

MAX_TOML_BYTES = 2 * 2**20
MAX_JSON_VALUES = 2_000_000

_NUMBER = re.compile(r"-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?'
# Strings and comments are matched only so that what is inside them is passed over.
_HUGE = r"nan|inf(?:inity)?|[\d._]++e\+?\d{3,}+|\d{300,}+"
_TOKENS = re.compile(rf"{_STRING}|#.*+|(?<![\w.])({_HUGE})(?!\w)", re.IGNORECASE)
_DOTTED_KEY = re.compile(
    rf"(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+\.){{16}}", re.MULTILINE
)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    if len(text) > MAX_TOML_BYTES:
        raise BadInput(f"larger than the limit of {MAX_TOML_BYTES >> 20} MB for TOML", path)
    # tomllib's time and memory grow with the square of a dotted key's parts.
    if deep := _DOTTED_KEY.search(text):
        raise BadInput("nested too deeply", path, line_at(text, deep.start()))
    try:
        return tomllib.loads(text, parse_float=_finite)
    except RecursionError:
        raise BadInput("nested too deeply", path) from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(str(error), path) from None
    except ValueError:
        raise _not_finite(text, path) from None


def parse_json(text: str | bytes, path: Path, line: int | None = None) -> Any:
    """Give `line` if the text is only that line of the file."""
    data = text.encode() if isinstance(text, str) else text
    if not data or data.isspace():
        raise BadInput("the file is empty", path, line)
    if len(data) > MAX_JSON_VALUES and sum(map(data.count, b",[{")) > MAX_JSON_VALUES:
        raise BadInput(f"more than the limit of {MAX_JSON_VALUES:,} values", path, line)
    try:
        return msgspec.json.decode(data)
    except RecursionError:
        raise BadInput("nested too deeply", path, line) from None
    except UnicodeError:
        raise BadInput("not UTF-8 text: save it as UTF-8", path, line) from None
    except msgspec.DecodeError as error:
        if line is None:
            if (refusal := _not_finite(data.decode(errors="replace"), path)).line:
                raise refusal from None
            byte = re.search(r"\(byte (\d+)\)", str(error))
            line = data.count(b"\n", 0, int(byte[1]) if byte else len(data.rstrip())) + 1
        raise BadInput(f"not valid JSON: {error}", path, line) from None


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def line_of_point(text: str, x: float, y: float) -> int | None:
    """Where these two numbers first stand side by side. The parsers keep no lines."""
    for first, second in islice(pairwise(_NUMBER.finditer(text)), 1_000_000):
        if float(first[0]) == x and float(second[0]) == y:
            return line_at(text, first.start())
    return None


def _finite(word: str) -> float:
    if not math.isfinite(number := float(word)):
        raise ValueError(word)
    return number


def _not_finite(text: str, path: Path) -> BadInput:
    found = next((token for token in islice(_TOKENS.finditer(text), 1_000_000) if token[1]), None)
    if found is None:
        return BadInput("not a finite number", path)
    start = max(text.rfind("\n", 0, found.start()) + 1, found.start() - 30)
    shown = text[start : found.end()].strip()[:50]
    return BadInput(f"not a finite number: {shown!r}", path, line_at(text, found.start()))
