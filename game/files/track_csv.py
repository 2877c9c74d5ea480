"""A centre line as a table: `x_m, y_m, w_tr_right_m, w_tr_left_m`, the widths being optional."""

import csv
import difflib
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thumbdrive.errors import BadInput
from thumbdrive.files.track_geojson import on_earth, to_metres
from thumbdrive.systems.race.loops import Floats
from thumbdrive.systems.race.plan import DEFAULT_WIDTH, MAX_POINTS, TrackPlan

MAX_LINES = 3 * MAX_POINTS
MAX_LINE_LENGTH = 1_000
MAX_TITLE_LINES = 100
_FAR = 20_000.0  # m; points further from the origin are on some map's grid, and are moved to it

# Each column's spellings, in lower case and with only their letters.
_SPELLINGS = {
    "x_m": "xm x",
    "y_m": "ym y",
    "w_tr_right_m": "wtrrightm wtrright wrightm wright rightm right widthright rightwidth",
    "w_tr_left_m": "wtrleftm wtrleft wleftm wleft leftm left widthleft leftwidth",
    "width": "width widthm",
    "longitude": "longitude lon lng long",
    "latitude": "latitude lat",
}
_COLUMNS = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
_UNNAMED = ["x_m", "y_m", "w_tr_right_m", "w_tr_left_m"]
_NUMBER = re.compile(r"[-+]?(?:[\d.,]*\d[.,]?(?:e[-+]?\d+)?|nan|inf(?:inity)?)", re.IGNORECASE)
_UNIT = re.compile(r"\W*(?:m|met(?:re|er)s?|deg(?:rees)?)?\W*", re.IGNORECASE)  # or a ruled line
_OTHER_UNIT = re.compile(r"(\w+?)(?:ft|feet|yd|yards?|in|inch(?:es)?|[kcm]m|mi|miles?|px|pixels?)")
_LIKE_NUMBER = re.compile(r"[-+.]*\w?\d")
# A spreadsheet's errors, such as #N/A and #REF!, start like a comment but are bad values.
_COMMENT = re.compile(r'[ "]*#(?![A-Z/0]+[!?]|N/?[ADV]\b|#+"?[,;\t][-"\d])')
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class _Row(NamedTuple):
    line: int
    text: str


def read_csv_plan(text: str, path: Path) -> TrackPlan:
    rows = _rows(text, path)
    header, first = _read_top(rows, path)
    body = [row for row in chain([first], rows) if not _COMMENT.match(row.text)]
    if len(body) > MAX_POINTS:
        raise BadInput(f"more than the limit of {MAX_POINTS:,} points", path, body[MAX_POINTS].line)
    separator, lines = _separator(first.text), [row.line for row in body]
    if header and separator == " " and first.text.count(",") == header.text.count(",") > 0:
        separator = ","
    top = _cells(first.text, separator)
    places = _named_places(header, path) if header else _unnamed_places(top, first.line, path)
    least, most = max(places.values()) + 1, len(_header_cells(header.text) if header else top)
    words = []
    for line, row in body:
        if not least <= len(cells := _cells(row, separator)) <= most:
            hint = ": with decimal commas, separate values by ;" if len(cells) > most else ""
            raise BadInput(f"expected {most} values, but found {len(cells)}{hint}", path, line)
        words.append([cells[place] for place in places.values()])
    columns = dict(zip(places, _numbers(words, lines, separator, path).T, strict=True))

    half = columns.get("width", np.float64(DEFAULT_WIDTH)) / 2
    return TrackPlan(
        points=_points(columns, lines, path),
        left=columns.get("w_tr_left_m", half),
        right=columns.get("w_tr_right_m", half),
        line_of=lines.__getitem__,
    )


def _rows(text: str, path: Path) -> Iterator[_Row]:
    """The lines that are not blank. A spreadsheet saves a blank row as a run of separators."""
    lines = re.split(r"\r\n?|\n", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise BadInput(f"more than the limit of {MAX_LINES:,} lines", path, len(lines))
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise BadInput(f"longer than the limit of {MAX_LINE_LENGTH:,} characters", path, number)
        if line.strip(' \t,;"\N{NO-BREAK SPACE}\x1a'):
            yield _Row(number, line.replace("\N{MINUS SIGN}", "-"))


def _read_top(rows: Iterator[_Row], path: Path) -> tuple[_Row | None, _Row]:
    """Pass over any title, and return the header, if there is one, and the first row of data."""
    header = None
    for row in islice(rows, MAX_TITLE_LINES):
        names = [_COLUMNS.get(_letters(cell)) for cell in _header_cells(row.text)]
        comment = _COMMENT.match(row.text)
        # A title's words are split up too, and one of them could be "long" or "left".
        half_named = len(names) == 2 and not comment and {"x_m", "y_m"} & set(names)
        _check_units(row, path)
        if sum(map(bool, names)) >= 2 or half_named:
            header = row
        elif not comment and _is_data(row.text, header is not None):
            return header, row
    raise BadInput(
        "too few points: found no row with the numbers x_m and y_m", path, header and header.line
    )


def _check_units(row: _Row, path: Path) -> None:
    """Taken as a title, a header in other units would give a track of the wrong size."""
    for cell in _header_cells(row.text):
        if (unit := _OTHER_UNIT.fullmatch(_letters(cell))) and f"{unit[1]}m" in _COLUMNS:
            raise BadInput(f"the column {cell!r} is not in metres", path, row.line)


def _is_data(row: str, after_header: bool) -> bool:
    """A row with a bad value is data too, to be refused. Taken as a title, it would be lost."""
    cells = [cell for cell in _cells(row, _separator(row)) if cell]
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    if after_header:
        return numbers > 0 or not all(_UNIT.fullmatch(cell) for cell in cells)
    return numbers >= 2 or (
        numbers == 1 and len(cells) == 2 and all(map(_LIKE_NUMBER.match, cells))
    )


def _separator(row: str) -> str:
    outside_quotes = re.sub(r'"[^"]*"', "0", row.partition(" #")[0]).strip()
    for separator in ";\t|":
        if separator in outside_quotes:
            return separator
    return "," if "," in outside_quotes and not re.search(r"\d +[-+\d]", outside_quotes) else " "


def _cells(row: str, separator: str) -> list[str]:
    row = row.partition(" #")[0]
    if separator == " ":
        cells = row.replace('"', "").split()
    elif '"' in row:
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    else:
        cells = row.split(separator)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _header_cells(row: str) -> list[str]:
    row = row.replace("#", "", 1).replace(" #", "#")
    return _cells(row, next((separator for separator in ";\t|," if separator in row), " "))


def _letters(cell: str) -> str:
    return "".join(filter(str.isalpha, cell.lower()))


def _named_places(header: _Row, path: Path) -> dict[str, int]:
    places: dict[str, int] = {}
    cells = _header_cells(header.text)
    for place, cell in enumerate(cells):
        if (name := _COLUMNS.get(_letters(cell))) in places:
            raise BadInput(f"there are two {name} columns", path, header.line)
        if name:
            places[name] = place
    missing = [word for word, name in _COLUMNS.items() if name not in places and len(word) > 4]
    for cell in cells:
        if _letters(cell) not in _COLUMNS:
            for word in difflib.get_close_matches(_letters(cell), missing, 1, 0.75):
                raise BadInput(
                    f"unknown column {cell!r}: is it {_COLUMNS[word]}?", path, header.line
                )
    pairs = [_UNNAMED[2:]] if places.keys() & _UNNAMED[2:] else []
    in_degrees = places.keys() & {"longitude", "latitude"} and not places.keys() >= {"x_m", "y_m"}
    for name in chain(["longitude", "latitude"] if in_degrees else _UNNAMED[:2], *pairs):
        if name not in places:
            raise BadInput(f"there is no {name} column among {cells}", path, header.line)
    return places


def _unnamed_places(cells: list[str], line: int, path: Path) -> dict[str, int]:
    places = [place for place, cell in enumerate(cells) if cell]
    if len(places) not in (2, 4):
        cause = f"{len(places)} values and no header: add one, such as {','.join(_UNNAMED)}"
        raise BadInput(cause, path, line)
    return dict(zip(_UNNAMED, places, strict=False))


def _numbers(words: list[list[str]], lines: list[int], separator: str, path: Path) -> Floats:
    flat, across = list(chain.from_iterable(words)), len(words[0])
    if commas := [index for index, word in enumerate(flat) if "," in word]:
        thousands = separator != ";" and all(_GROUPED.fullmatch(flat[index]) for index in commas)
        if any("." in word for word in flat) or (thousands and len(commas) < len(flat)):
            cause = (
                f"is the comma in {flat[commas[0]]!r} a decimal point or for thousands? "
                "Use one kind of decimal point, and nothing between thousands"
            )
            raise BadInput(cause, path, lines[commas[0] // across])
    numbers = np.empty(len(flat))
    for index, word in enumerate(flat):
        try:
            numbers[index] = float(word.replace(",", "."))
        except ValueError:
            cause = f"{word[:40]!r} is not a number" if word else "a value is missing"
            raise BadInput(cause, path, lines[index // across]) from None
    if not (finite := np.isfinite(numbers)).all():
        bad = int(finite.argmin())
        raise BadInput(f"{flat[bad][:40]!r} is not a finite number", path, lines[bad // across])
    return numbers.reshape(-1, across)


def _points(columns: dict[str, Floats], lines: list[int], path: Path) -> Floats:
    if columns.keys() >= {"x_m", "y_m"}:
        points = np.column_stack([columns["x_m"], columns["y_m"]])
        middle = np.sort(points, axis=0)[len(points) // 2].clip(-1e8, 1e8)
        return np.asarray(points - middle.round(-3) if np.abs(middle).max() > _FAR else points)
    degrees = np.column_stack([columns["longitude"], columns["latitude"]])
    if not (good := on_earth(degrees)).all():
        raise BadInput("not a longitude and latitude in degrees", path, lines[good.argmin()])
    return to_metres(degrees)
