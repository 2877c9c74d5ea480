"""`--reload`: what a save keeps, what it restarts, and what a broken one leaves."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from thumbdrive import Session
from thumbdrive.components import DriveInput, Label, Notice, Widget
from thumbdrive.plugin_imports import Importer, Origin
from thumbdrive.plugins import load_plugins, split_game
from thumbdrive.reloading import Reloader

TANK = """
@dataclass
class Fuel:
    litres: float = 0.0
@system(Stage.RULES)
def fill(world):
    for _, fuel in world.each(Fuel):
        fuel.litres += 1
def setup(world, scene):
    world.spawn(Fuel())
SYSTEMS = (fill,)
"""


class Live:
    """A game with `tank.py` loaded. A frame is one tick."""

    def __init__(self, write, code, name, stack):
        self.write, self.code, self.notices = write, code, []
        write("tank.py", code)
        origins = [Origin.of(name)]
        self.reloader = Reloader(origins, load_plugins(origins, Importer()))
        game, plugins = split_game(self.reloader.guarded())
        self.session = stack.enter_context(Session(game, plugins=plugins))
        self.reloader.attach(self.session)
        self.session.listeners.append(lambda w: self.notices.extend(w.events(Notice)))
        self.first_world = self.session.world
        self.frames(3)

    def frames(self, count=1):
        for _ in range(count):
            self.session.advance(1 / 120)
            self.session.present()

    def save(self, *edits):
        """Saves the first code, with each old text replaced by the new one that follows it."""
        code = self.code
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in code
            code = code.replace(old, new)
        self.write("tank.py", code)
        self.reloader.reload()

    def one(self, name, module="tank"):
        return self.session.world.single(getattr(sys.modules[module], name))

    @property
    def kept_world(self):
        return self.session.world is self.first_world

    @property
    def told(self):
        return " ".join(notice.text for notice in self.notices)


@pytest.fixture
def start(write):
    with ExitStack() as stack:
        yield lambda code=TANK, name="tank.py": Live(write, code, name, stack)


KINDS = {
    "dataclass": TANK,
    "slots": TANK.replace("@dataclass", "@dataclass(slots=True)"),
    "columnar": TANK.replace("@dataclass\nclass Fuel:", "class Fuel(Columnar, table='tanks'):"),
    "struct": TANK.replace(
        "@dataclass\nclass Fuel:", "import msgspec\nclass Fuel(msgspec.Struct):"
    ),
}


@pytest.mark.parametrize("code", KINDS.values(), ids=KINDS)
def test_a_save_swaps_the_systems_and_keeps_the_components(start, code):
    live = start(code)
    live.save("+= 1", "+= 7")
    live.frames()
    assert (live.one("Fuel").litres, live.kept_world) == (10, True)
    assert "Reloaded tank.py" in live.told


@pytest.mark.parametrize("code", KINDS.values(), ids=KINDS)
def test_a_new_field_restarts_the_scene(start, code):
    live = start(code)
    live.save("= 0.0", "= 0.0\n    octane: float = 95.0")
    live.frames()
    assert (live.one("Fuel").octane, live.kept_world) == (95, False)
    assert "restarted the scene, as Fuel changed" in live.told


def test_live_components_get_new_methods_and_new_ones_get_new_defaults(start):
    live = start(TANK.replace("0.0", "0.0\n    def twice(self): return super().__init__() or 2"))
    live.save("or 2", "or 3", "0.0", "50.0")
    assert (live.one("Fuel").twice(), type(live.one("Fuel"))().litres) == (3, 50)
    assert live.kept_world


def test_values_held_inside_components_stay_valid(start):
    live = start(
        "import enum, typing\n"
        "class Grade(enum.Enum):\n    DIESEL = 1\n"
        "class Drop(typing.NamedTuple):\n    grade: Grade = Grade.DIESEL\n"
        + TANK.replace(
            "0.0", "0.0\n    drops: list[Drop] = field(default_factory=lambda: [Drop()])"
        )
    )
    live.save(
        "+= 1", "+= 7 * (type(fuel.drops[0]) is Drop and fuel.drops[0].grade is Grade.DIESEL)"
    )
    live.frames()
    assert (live.one("Fuel").litres, live.kept_world) == (10, True)


@pytest.mark.parametrize(
    "code",
    [
        "class A(abc.ABC):\n    @abc.abstractmethod\n    def f(self): ...\nclass B(A):\n    f = 1",
        "class A(typing.Protocol):\n    x: int",
        "class A(typing.TypedDict):\n    x: int",
        "T = typing.TypeVar('T')\n@dataclass\nclass A(typing.Generic[T]):\n    x: list[T]",
        "class A(enum.IntFlag):\n    X = 1\n    Y = 2\n    Z = 3\nB = A.X | A.Y | 8",
        "class A(enum.StrEnum):\n    X = enum.auto()\n    def f(self): return 1",
        "class A(Exception):\n    __slots__ = ('x',)",
        "@dataclass(frozen=True, slots=True)\nclass A:\n    x: 'Fuel | None' = None",
        "@dataclass\nclass A:\n    class B: ...\n    x: B | None = None",
        "@dataclass\nclass A:\n    x: typing.Callable = lambda: 1",
        "class A(Event, tag='a', frozen=True):\n    x: dict[str, int] = {}\nEVENTS = [A]",
        "class M(type): ...\nclass A(metaclass=M): ...",
        "@(lambda kind: kind())\nclass a: ...",
    ],
)
def test_an_unchanged_class_of_any_sort_never_restarts_the_scene(start, code):
    live = start(f"import abc, enum, typing\n{TANK}{code}")
    live.save("+= 1", "+= 7")
    live.save("(fill,)", "(fill, oops)")
    live.frames()
    assert (live.one("Fuel").litres, live.kept_world) == (10, True)


def test_classes_that_one_function_makes_stay_distinct(start):
    live = start(TANK + "def make():\n    class Tag: ...\n    return Tag\nA, B = make(), make()")
    live.save("+= 1", "+= 7")
    assert sys.modules["tank"].A is not sys.modules["tank"].B


def test_a_package_named_as_a_module_reloads(start, write):
    write("garage/__init__.py", "")
    write("garage/tuning.py", "STEP = 1")
    write("garage/tank.py", "from .tuning import STEP\n" + TANK.replace("+= 1", "+= STEP"))
    live = start("", "garage.tank")
    write("garage/tuning.py", "STEP = 7")
    live.reloader.reload()
    live.frames()
    assert (live.one("Fuel", "garage.tank").litres, live.kept_world) == (10, True)


def test_a_file_that_is_deleted_and_comes_back_is_taken_up_again(start, tmp_path):
    live = start()
    (tmp_path / "tank.py").unlink()
    live.reloader.reload()
    live.frames()
    live.save("+= 1", "+= 6")
    live.frames()
    assert (live.one("Fuel").litres, live.kept_world) == (10, True)


def test_an_input_source_is_counted_once_after_a_save(start):
    live = start(
        """
class Cruise(InputSource): pass
@system(Stage.INTENT, owns=(Cruise,))
def cruise(world):
    world.set(world.named(Car, "player"), Cruise(throttle=0.25))
SYSTEMS = (cruise,)
"""
    )
    live.save("0.25", "0.5")
    live.frames()
    assert (live.session.world.single(DriveInput).throttle, live.kept_world) == (0.5, True)


TOP_UP = TANK.replace("+= 1", "+= len(world.events(TopUp))") + (
    "class TopUp(Event, tag='top_up', frozen=True): pass\nEVENTS = (TopUp,)\n"
)


def test_an_event_in_flight_reaches_the_new_system(start):
    live = start(TOP_UP)
    live.session.post(sys.modules["tank"].TopUp())
    live.save("+= len", "+= 7 * len")
    live.frames(2)
    assert live.one("Fuel").litres == 7


def test_devices_are_closed_and_attached_again(start, capsys):
    live = start(
        TOP_UP
        + """
class Pump:
    def poll(self): return [TopUp()] * 1
    def close(self): print("closed")
def attach(session): session.devices.append(Pump())
"""
    )
    live.save("] * 1", "] * 7")
    live.frames()
    assert (live.one("Fuel").litres, capsys.readouterr().out) == (10, "closed\n")


def test_a_system_is_not_told_again_of_changes_that_it_has_seen(start):
    live = start(
        """
@system(Stage.UI)
def furnish(world):
    for _ in world.changes(Screen):
        world.spawn(Widget("badge"))
SYSTEMS = (furnish,)
"""
    )
    live.save("badge", "medal")
    live.frames()
    names = [widget.name for _, widget in live.session.world.each(Widget)]
    assert (names.count("badge"), names.count("medal")) == (1, 0)


def test_saving_a_neighbour_reloads_too(start, write):
    parts = "STEP = 1\n" + TANK[: TANK.index("@system")]
    write("components.py", parts)
    rest = TANK[TANK.index("@system") :].replace("+= 1", "+= STEP")
    live = start("from components import STEP, Fuel\n" + rest)
    write("components.py", parts.replace("1", "7"))
    live.reloader.reload()
    live.frames()
    assert (live.one("Fuel", "components").litres, live.kept_world) == (10, True)


def test_a_whole_game_reloads(start):
    live = start(TANK + "GAME = Game(systems=SYSTEMS, setup=setup)")
    live.save("+= 1", "+= 7")
    live.frames()
    assert (live.one("Fuel").litres, live.kept_world) == (10, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(fill,)", "(fill,", "tank.py, line 11: SyntaxError"),
        ("(fill,)", "(fil,)", "tank.py, line 11: NameError"),
        ("Stage.RULES", "Stage.RULES, after='nothing'", "fill refers to 'nothing'"),
        ("Stage.RULES", "Stage.RULES, owns=[Seat]", "both own Seat"),
        (TANK, "", "offers nothing"),
    ],
)
def test_a_broken_save_shows_its_error_and_keeps_the_last_good_version(start, old, new, message):
    live = start()
    live.save(old, new, *(["= 0.0", "= 9.0"] if new else []))
    live.frames()
    assert (live.one("Fuel").litres, type(live.one("Fuel"))().litres) == (4, 0)
    assert message in live.told
    live.save("+= 1", "+= 6")
    live.frames()
    assert (live.one("Fuel").litres, live.kept_world) == (10, True)


def test_a_save_that_raises_once_running_gives_way_to_the_last_good_version(start, capsys):
    live = start()
    live.save("+= 1", "+= 1 / (5 - fuel.litres) * (5 - fuel.litres)")
    live.frames(5)
    assert (live.one("Fuel").litres, live.kept_world) == (7, True)  # one tick was lost
    assert "tank.py, line 8: ZeroDivisionError" in live.told
    assert "In system fill, at tick 6." in capsys.readouterr().err


@pytest.mark.parametrize("fault", [("+= 1", "+= 1 / 0"), ("spawn(Fuel())", "spawn(1 / 0)")])
def test_a_faulty_save_with_new_fields_leaves_a_world_that_the_good_one_can_use(start, fault):
    live = start()
    live.save("= 0.0", "= 0.0\n    octane: int = 95", *fault)
    live.frames(3)
    before = live.one("Fuel").litres
    live.frames()
    assert (live.one("Fuel").litres, hasattr(live.one("Fuel"), "octane")) == (before + 1, False)
    assert "ZeroDivisionError" in live.told


def test_new_code_that_needs_its_new_setup_gets_a_fresh_scene(start):
    live = start()
    live.save("Fuel())", "Fuel(), Label('new'))", "+= 1", "+= len(world.get(_, Label).text)")
    live.frames(2)
    assert live.session.world.single(Label).text == "new"
    assert "Error" not in live.told


def test_a_first_version_that_raises_waits_for_a_save(start):
    live = start(TANK.replace("+= 1", "+= 1 / 0"))
    assert live.told.count("off until the next save") == 1
    live.save("1 / 0", "10")
    live.frames()
    assert live.one("Fuel").litres == 10


def test_the_command_notices_an_editor_replacing_the_file(write, tmp_path):
    code = """
        @system(Stage.RULES)
        def speak(world):
            if world.tick == 1 or LAST:
                print(world.tick, flush=True)
            if LAST:
                world.emit(Quit())
        LAST = False
        GAME = Game(systems=(speak,))
        if __name__ == "__main__":
            run(GAME)
    """
    script = write("main.py", code)
    words = ["main.py", "--reload", "--headless", "--duration", "60", "--data-dir", "saved"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *words], **pipes) as game:
        assert game.stdout.readline() == "1\n"
        write("main.py~", code.replace("False", "True")).replace(script)
        out, err = game.communicate()
    assert (game.returncode, err) == (0, "Reloaded main.py.\n")
    assert 1 < int(out.split()[0]) < 7200
