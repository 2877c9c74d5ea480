"""Opens a Tiled map with pytiled-parser, once it is known to be within our limits.

The library follows every link and inflates every layer, whatever they are and however large.
"""

import base64
import contextlib
import io
import xml.etree.ElementTree as ElementTree
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from pytiled_parser import TiledMap
from pytiled_parser.parsers.json import tiled_map as json_map
from pytiled_parser.parsers.tmx import tiled_map as tmx_map

from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import line_at, parse_json
from thumbdrive.files.reading import read_text

MAX_BYTES = 16 * 2**20  # of the map, and of each tileset and template once for each use
MAX_CELLS = 500_000  # in all tile layers
MAX_ELEMENTS = 200_000
MAX_LINKS = 3  # a map uses a template, which uses a tileset, which uses a template


def open_map(path: Path) -> TiledMap:
    try:
        is_xml = _Inspection(path).inspect(path, 0)
        # It prints to standard output when a template brings a tileset of its own.
        with contextlib.redirect_stdout(io.StringIO()):
            return (tmx_map.parse if is_xml else json_map.parse)(path, "utf-8-sig")
    except BadInput:
        raise
    except KeyError as error:
        raise BadInput(f"not a whole Tiled map: {error} is missing", path) from None
    except RecursionError:
        raise BadInput("nested too deeply", path) from None
    except Exception as error:  # it does not validate, so a damaged map can raise anything
        raise BadInput(f"cannot be read as a Tiled map: {str(error)[:120]}", path) from None


class _Inspection:
    def __init__(self, path: Path) -> None:
        self.map = path
        self.bytes = self.cells = self.elements = 0

    def inspect(self, path: Path, links: int) -> bool:
        """Check a file and all that it links to. Returns whether it is XML."""
        if links > MAX_LINKS:
            raise BadInput("its tilesets and templates refer to each other too deeply", self.map)
        text = read_text(path)
        self.bytes += len(text) + 500  # opening a file costs about as much as that
        self._within(self.bytes, MAX_BYTES, "bytes with its tilesets and templates")
        is_xml = text.lstrip().startswith("<")
        self.elements += text.count("<" if is_xml else "{")
        self._within(self.elements, MAX_ELEMENTS, "elements")
        for tag, fields in _xml_parts(text, path) if is_xml else _json_parts(text, path):
            for key in ("source", "template", "image"):
                if isinstance(link := fields.get(key), str) and link:
                    # On Windows, merely resolving a path to a share would contact its host.
                    if PureWindowsPath(link).anchor:
                        raise BadInput(f"{link[:80]!r} must be a relative path", path)
                    if key != "image" and tag != "image":
                        self.inspect(path.parent / link, links + 1)
            for data in fields.get("blocks", ()):
                self._count_cells(data, fields.get("encoding"), fields.get("compression"), path)
        return is_xml

    def _count_cells(self, data: Any, encoding: Any, compression: Any, path: Path) -> None:
        if isinstance(data, list):
            self.cells += len(data)
        elif encoding in (None, "csv") and not compression:
            self.cells += data.count(",") + 1
        elif compression in ("zlib", "gzip"):
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            self.cells += len(inflater.decompress(base64.b64decode(data), 4 * MAX_CELLS + 4)) // 4
            if inflater.eof and inflater.unused_data:
                raise BadInput("a tile layer has data after its end", path)
        elif compression:
            raise BadInput("save its tile layers as CSV, or with zlib or gzip", path)
        else:
            self.cells += len(data) * 3 // 16
        self._within(self.cells, MAX_CELLS, "cells in its tile layers")

    def _within(self, amount: int, limit: int, what: str) -> None:
        if amount > limit:
            raise BadInput(f"more than the limit of {limit:,} {what}", self.map)


def _xml_parts(text: str, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    if (entity := text.find("<!ENTITY")) >= 0:
        raise BadInput("XML entities are not allowed", path, line_at(text, entity))
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        cause = str(error).partition(": line")[0]
        raise BadInput(f"not valid XML: {cause}", path, error.position[0]) from None
    for element in root.iter():
        if element.tag == "data" and element.find(".//tile") is not None:
            raise BadInput("save its tile layers as CSV, or with zlib or gzip", path)
        parts = (element.findall("chunk") or [element]) if element.tag == "data" else []
        yield element.tag, {**element.attrib, "blocks": [part.text or "" for part in parts]}


def _json_parts(text: str, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    waiting = [parse_json(text, path)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            parts = [item, *(item.get("chunks") or ())] if item.get("type") == "tilelayer" else []
            yield "", {**item, "blocks": [part["data"] for part in parts if part.get("data")]}
            # A custom property can have any name, such as "source", and links to nothing.
            item = [value for key, value in item.items() if key != "properties"]
        if isinstance(item, list):
            waiting += [value for value in item if isinstance(value, dict | list)]
