import numpy as np
import pytest

from thumbdrive.errors import BadInput
from thumbdrive.files.tracks import load_track

HEADER = "x_m,y_m,w_tr_right_m,w_tr_left_m"
ANGLES = np.linspace(0, 2 * np.pi, 40, endpoint=False)
ROWS = [f"{90 * np.cos(a):.3f},{50.5 * np.sin(a) - 7:.3f},4.25,7.5" for a in ANGLES]
CLEAN = "\n".join([f"# {HEADER}", *ROWS, ""])
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def reordered(text, order):
    rows = [line.removeprefix("# ").split(",") for line in text.splitlines()]
    return "\n".join(",".join(cells[place] for place in order) for cells in rows)


@pytest.fixture
def load(tmp_path):
    def read(text):
        (tmp_path / "lap.csv").write_bytes(text.encode())
        return load_track("lap.csv", tmp_path)

    return read


def test_the_widths_go_to_their_own_sides(load):
    track = load(CLEAN)
    assert track.right.width == pytest.approx(4.25)
    assert track.left.width == pytest.approx(7.5)
    assert track.centre[0] == pytest.approx((90, -7), abs=0.1)
    assert track.length == pytest.approx(450.2, rel=0.002)
    assert track.name == "lap"


@pytest.mark.parametrize("columns", ["x_m,y_m\n", ""])
def test_widths_are_optional(load, columns):
    track = load(columns + reordered("\n".join(ROWS), [0, 1]))
    assert track.left.width + track.right.width == pytest.approx(12)


SAME = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons and decimal commas": GERMAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces": CLEAN.replace(",", "  "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "quoted decimal commas": '"' + GERMAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "no #": CLEAN.removeprefix("# "),
    "no header": "\n".join(ROWS),
    "a row of units": "\n".join([HEADER, "[m],[m],[m],[m]", *ROWS]),
    "capitals": CLEAN.upper(),
    "other spellings": "\n".join(["X (m),Y (m),Right,Left", *ROWS]),
    "another order": reordered(CLEAN, [3, 1, 0, 2]),
    "a column of dates and times": "\n".join(
        [f"{HEADER},time", *(f"{row},2024-05-01 10:00:00" for row in ROWS)]
    ),
    "a title": "Ring 2, long layout,,\nsurveyed in 2019\n\n" + CLEAN,
    "a title and no header": "My ring\n" + "\n".join(ROWS),
    "a title that starts with a number": "24 Hours, short layout\n" + CLEAN,
    "a title of two words": "Long Beach\n" + "\n".join(ROWS),
    "Excel's hint": "sep=;\n" + GERMAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "comments": CLEAN.replace("\n" + ROWS[9], f"\n# the hairpin, 1,2\n{ROWS[9]} # here"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "an index column": "\n".join([f",{HEADER}", *(f"{n},{row}" for n, row in enumerate(ROWS))]),
    "a column of notes": "\n".join([f"{HEADER},note", ROWS[0] + ',"start, finish"', *ROWS[1:]]),
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "repeated points": "\n".join([HEADER, *np.repeat(ROWS, 2)]),
    "closed": CLEAN + ROWS[0],
    "closed past the start": CLEAN + "\n".join(ROWS[:3]),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_same_track(load, form):
    clean, track = load(CLEAN), load(SAME[form])
    assert np.array_equal(track.left.edge, clean.left.edge)
    assert np.array_equal(track.right.edge, clean.right.edge)


def test_points_on_a_national_grid_are_brought_to_the_origin(load):
    track = load(
        "\n".join(f"{500_000 + 90 * np.cos(a)},{5_400_000 + 90 * np.sin(a)}" for a in ANGLES)
    )
    assert track.centre[0] == pytest.approx((90, 0), abs=0.1)


def test_columns_of_latitude_and_longitude_are_turned_into_metres(load):
    track = load("lat,lon\n" + "\n".join(f"{np.sin(a) / 1e3},{np.cos(a) / 1e3}" for a in ANGLES))
    assert track.length == pytest.approx(2 * np.pi * 110.95, rel=0.002)


def with_row(index, row):
    return CLEAN.replace("\n" + ROWS[index], "\n" + row)


REFUSED = {
    "feet": ("x (ft),y (ft)\n" + reordered("\n".join(ROWS), [0, 1]), 1, "not in metres"),
    "nan": (with_row(5, "1,nan,4,4"), 7, "not a finite number"),
    "too big for a float": (with_row(5, "1e999,1,4,4"), 7, "not a finite number"),
    "a word": (with_row(5, "1,x2,4,4"), 7, "'x2' is not a number"),
    "a word in the first row": ("1O.5,2,4,4\n" + "\n".join(ROWS), 1, "'1O.5' is not a number"),
    "a word in the first of two columns": (
        "1O.5,2\n" + reordered("\n".join(ROWS), [0, 1]),
        1,
        "1O.5",
    ),
    "words under the header": (with_row(0, "a,b,c,d"), 2, "'a' is not a number"),
    "a spreadsheet's error": (with_row(5, "#DIV/0!,1,4,4"), 7, "'#DIV/0!' is not a number"),
    "one in the first row": (with_row(0, "#N/A,1,4,4"), 2, "'#N/A' is not a number"),
    "an empty cell": (with_row(5, "1,,4,4"), 7, "missing"),
    "a short row": (with_row(5, "1,2"), 7, "expected 4 values"),
    "a stray point": (with_row(5, "6363.9,28.7,4,4"), 7, "doubles back"),
    "a narrow road": (with_row(5, "63.6,28.7,1,1"), 7, "from 4 to 60 m wide"),
    "two points": ("\n".join([HEADER, *ROWS[:2]]), 3, "too few points"),
    "only a header": (HEADER, 1, "too few points"),
    "nothing": ("", None, "too few points"),
    "commas for both": (CLEAN.replace(".", ","), 2, "decimal commas"),
    "two kinds of decimal point": (
        GERMAN.replace("4,25", "4.25"),
        2,
        "decimal point or for thousands",
    ),
    "perhaps thousands": (
        "0\t0\n1,200\t0\n1,200\t900\n0\t900",
        2,
        "decimal point or for thousands",
    ),
    "three columns": (reordered("\n".join(ROWS), [0, 1, 2]), 1, "no header"),
    "a misspelt column": (CLEAN.replace("right", "rihgt"), 1, "'w_tr_rihgt_m': is it w_tr_right_m"),
    "one width": (reordered(CLEAN, [0, 1, 2]), 1, "no w_tr_left_m column"),
    "a column twice": (CLEAN.replace("y_m", "X"), 1, "two x_m columns"),
    "too many points": ("1,2\n" * 200_001, 200_001, "limit of 200,000 points"),
    "a long line": (with_row(5, "1" * 2000), 7, "limit of 1,000 characters"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_file_is_refused_with_its_line_and_cause(load, fault):
    text, line, cause = REFUSED[fault]
    with pytest.raises(BadInput, match=cause) as caught:
        load(text)
    assert (caught.value.path.name, caught.value.line) == ("lap.csv", line)
