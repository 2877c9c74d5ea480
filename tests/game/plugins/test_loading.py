"""Finding a plugin, and saying what is wrong with one."""

import sys

import pytest

from thumbdrive import BadInput, load_plugin
from thumbdrive.cli import run

NOTHING = "@system(Stage.RULES)\ndef idle(world): pass\n"
IDLE = NOTHING + "SYSTEMS = (idle,)\n"


@pytest.fixture
def command(capsys, write):
    def call(*words):
        with pytest.raises(SystemExit) as exit:
            run(None, words)
        return exit.value.code, *capsys.readouterr()

    return call


@pytest.mark.parametrize("name", ["mods/idle.py", "mods.idle"])
def test_a_plugin_is_a_file_or_a_module(write, command, name):
    write("mods/idle.py", IDLE)
    status, out, _ = command("systems", "--plugin", name)
    assert (status, out.split().count("idle")) == (0, 1)


@pytest.mark.parametrize("name", ["random.py", "numpy.py", "my plugin-2.0.py", "thumbdrive.py"])
def test_a_file_may_have_any_name_and_hides_no_other_module(write, name):
    before = {key: sys.modules[key] for key in ("random", "numpy", "thumbdrive")}
    assert load_plugin(write(name, "import random, numpy\n" + IDLE)).systems[0].name == "idle"
    assert before.items() <= sys.modules.items()


def test_a_file_saved_with_a_byte_order_mark_and_crlf_loads(write):
    path = write("idle.py", IDLE)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert len(load_plugin(path).systems) == 1


def test_each_plugin_imports_its_own_game_py_and_components_py(write):
    for folder in "ab":
        write(f"{folder}/components.py", f"NAME = '{folder}'")
        write(f"{folder}/game.py", "from components import NAME")
        write(f"{folder}/plugin.py", "import game\ndef setup(*_): return game.NAME")
    plugins = [load_plugin(f"{folder}/plugin.py") for folder in "ab"]
    assert [plugin.setup() for plugin in plugins] == ["a", "b"]


def test_a_plugin_that_imports_another_shares_its_classes(write):
    write("tank.py", "class Fuel: pass\ndef setup(*_): return Fuel")
    write("pump.py", "from tank import Fuel\ndef setup(*_): return Fuel")
    assert load_plugin("pump.py").setup() is load_plugin("tank.py").setup()


def test_an_entry_point_loads_once_even_if_it_is_named_too(write, command, tmp_path):
    write("site/idler.py", IDLE)
    write("site/idler-1.dist-info/METADATA", "Name: idler\nVersion: 1", imports=False)
    points = "[thumbdrive.plugins]\nidler = idler"
    write("site/idler-1.dist-info/entry_points.txt", points, imports=False)
    sys.path.append(str(tmp_path / "site"))
    assert command("systems")[1].split().count("idle") == 1
    assert command("systems", "--plugin", "idler")[1].split().count("idle") == 1


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = (", "bad.py, line 2: SyntaxError"),
        ("x = 1\ny = z", "bad.py, line 3: NameError: name 'z' is not defined"),
        ("import not_installed", "bad.py, line 2: ModuleNotFoundError"),
        ("raise SystemExit(0)", "bad.py, line 2: SystemExit"),
        (NOTHING, "bad.py: offers nothing"),
        (NOTHING + "SYSTEMS = (idle)", "SYSTEMS must be a tuple"),
        ("def idle(world): pass\nSYSTEMS = [idle]", "SYSTEMS holds idle: decorate it"),
        ("SCENES = [print]", "SCENES holds print"),
        ("EVENTS = [int]", "EVENTS holds int"),
        ("class A(Event, tag='key', frozen=True): pass\nEVENTS = [A]", "'key', which is taken"),
        ("setup = 3", "setup must be a function"),
        ("GAME = 3", "GAME must be a Game"),
        ("run(Game())", 'call run under `if __name__ == "__main__":`'),
        (IDLE.replace("RULES", "RULES, after='count_lap'"), "idle refers to 'count_lap'"),
        (IDLE.replace("RULES", "RULES, owns=[Seat]"), "take_seats and idle both own Seat"),
    ],
)
def test_a_faulty_plugin_is_bad_input(write, command, code, message):
    write("bad.py", code)
    status, out, err = command("systems", "--plugin", "bad.py")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("name", ["gone.py", "gone", "gone.too", "some/where", "", "."])
def test_a_missing_plugin_is_bad_input(write, name):
    with pytest.raises(BadInput, match=r"no such plugin|a plugin is a Python file"):
        load_plugin(name)


def test_a_fault_in_a_neighbour_is_placed_there(write):
    write("parts.py", "\n\n1 / 0")
    with pytest.raises(BadInput, match=r"parts\.py, line 2: ZeroDivisionError"):
        load_plugin(write("plugin.py", "import parts"))


def test_two_games_are_refused(write, command):
    write("a.py", "GAME = Game()")
    write("b.py", "GAME = Game()")
    status, _, err = command("systems", "--plugin", "a.py", "--plugin", "b.py")
    assert (status, "both games" in err) == (2, True)
