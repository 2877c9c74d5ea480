import subprocess
import sys
from dataclasses import dataclass

import esper
import pytest

from thumbdrive import OwnershipError, ScheduleError, Stage, World, system
from thumbdrive.components import DriveInput, Paused


@dataclass
class Fuel:
    litres: float = 40.0


@dataclass(frozen=True)
class Gear:
    number: int = 1


@dataclass(frozen=True)
class Ping:
    number: int = 0


@system(Stage.RULES)
def burn_fuel(world):
    for _, (drive, fuel) in world.each(DriveInput, Fuel):
        fuel.litres -= drive.throttle * world.dt


def named(name, stage, run=lambda world: None, **options):
    def function(world):
        run(world)

    function.__name__ = name
    return system(stage, **options)(function)


def order(*systems):
    with World(*systems) as world:
        return [item.name for item in world.systems]


def test_one_system_runs_alone_on_what_a_test_sets():
    with World(burn_fuel) as world:
        world.spawn(DriveInput(throttle=1), fuel := Fuel())
        world.step()
    assert fuel.litres == pytest.approx(40 - 1 / 120)


def test_order_is_stage_then_position():
    systems = named("c", Stage.RULES), named("b", Stage.GATE), named("a", Stage.RULES)
    assert order(*systems) == ["b", "c", "a"]


def test_a_system_goes_before_after_or_in_place_of_another():
    base = [named(name, Stage.UI) for name in "abc"]
    added = (
        named("x", Stage.UI, before="y"),
        named("y", Stage.UI, after="a"),
        named("z", Stage.UI, replaces="c"),
    )
    assert order(*base, *added) == ["a", "x", "y", "b", "z"]


def test_systems_that_wait_for_each_other_are_refused():
    with pytest.raises(ScheduleError, match="a, b"):
        World(named("a", Stage.UI, after="b"), named("b", Stage.UI, after="a"))


def test_an_undecorated_function_is_refused_with_advice():
    with pytest.raises(ScheduleError, match="@system"):
        World(print)


def test_two_owners_of_one_type_are_named_when_the_world_is_built():
    with pytest.raises(OwnershipError, match="first and second both own Gear"):
        World(named("first", Stage.UI, owns=[Gear]), named("second", Stage.RULES, owns=[Gear]))


def test_an_owned_dataclass_must_be_frozen():
    with pytest.raises(OwnershipError, match="frozen"):
        World(named("owner", Stage.UI, owns=[Fuel]))


def in_place(world, entity):
    world.columns(DriveInput).throttle += 1


@pytest.mark.parametrize(
    "write",
    [
        lambda world, entity: world.set(entity, Gear(2)),
        lambda world, entity: world.update(entity, Gear, number=2),
        lambda world, entity: world.remove(entity, Gear),
        lambda world, entity: world.set(entity, DriveInput(steer=1)),
        lambda world, entity: setattr(world.get(entity, DriveInput), "steer", 1),
        lambda world, entity: world.columns(DriveInput).steer.fill(1),
        lambda world, entity: setattr(world.columns(DriveInput), "steer", 1),
        in_place,
    ],
)
def test_a_write_by_anyone_but_the_owner_names_both_systems(make_world, write):
    thief = named("thief", Stage.RULES, lambda world: write(world, entity))
    world = make_world(named("keeper", Stage.UI, owns=[Gear, DriveInput]), thief)
    entity = world.spawn(Gear(), DriveInput())
    with pytest.raises(OwnershipError, match=r"thief.*keeper"):
        world.step()
    assert (world.get(entity, Gear), world.get(entity, DriveInput)) == (Gear(), DriveInput())


def test_spawning_and_tests_are_free_of_ownership(make_world):
    spawner = named("spawner", Stage.RULES, lambda world: world.spawn(Gear(3)))
    world = make_world(named("keeper", Stage.UI, owns=[Gear]), spawner)
    entity = world.spawn(Gear())
    world.set(entity, Gear(2))
    world.step()
    assert [gear.number for _, gear in world.each(Gear)] == [2, 3]


def test_only_its_owner_reads_an_owned_event(make_world):
    spy = named("spy", Stage.RULES, lambda world: world.events(Ping))
    world = make_world(named("keeper", Stage.UI, owns=[Ping]), spy)
    with pytest.raises(OwnershipError, match="spy may not read Ping, which keeper owns"):
        world.step([Ping()])


def test_each_system_gets_an_event_once_and_earlier_ones_next_tick(make_world):
    log = []

    def reader(name):
        return lambda world: log.extend((name, world.tick) for _ in world.events(Ping))

    early = named("early", Stage.FRAME, reader("early"))
    world = make_world(
        early,
        named("sender", Stage.UI, lambda world: world.tick == 1 and world.emit(Ping())),
        named("late", Stage.CAMERA, reader("late")),
        early.at(Stage.GATE),
    )
    for _ in range(4):
        world.step()
    assert log == [("late", 1), ("early", 2)]


def test_events_of_several_types_keep_their_order(make_world):
    world = make_world()
    world.step(sent := [Ping(1), Gear(2), Ping(3)])
    assert list(world.events(Gear, Ping)) == sent


def test_a_frame_system_cannot_poll_events(make_world):
    world = make_world(named("hud", Stage.PRESENT, lambda world: world.events(Ping)))
    with pytest.raises(RuntimeError, match="tick stage"):
        world.present()


def test_a_pause_skips_only_drive_physics_and_rules(make_world):
    ran = []
    world = make_world(*(named(s.name, s, lambda _, s=s: ran.append(s.name)) for s in Stage))
    world.spawn(Paused())
    world.step()
    assert ran == ["FRAME", "GATE", "GESTURE", "UI", "INTENT", "CAMERA"]
    assert (world.tick, world.play_time) == (1, 0)


def test_an_exception_names_the_system_and_the_tick(make_world):
    world = make_world(named("fragile", Stage.RULES, lambda world: 1 / (world.tick - 2)))
    world.step()
    with pytest.raises(ZeroDivisionError) as caught:
        world.step()
    assert caught.value.__notes__ == ["In system fragile, at tick 2."]


def test_queries_are_in_id_order_and_follow_every_change(make_world):
    world = make_world()
    entities = [world.spawn(Gear(n), Fuel()) for n in range(300)]
    for entity in entities[:250]:
        world.despawn(entity)
        world.despawn(entity)
    assert [entity for entity, _ in world.each(Gear, Fuel)] == entities[250:]
    world.set(entities[260], Gear(-1))
    world.remove(entities[250], Fuel)
    assert [gear.number for _, (gear, _) in world.each(Gear, Fuel)][8:11] == [259, -1, 261]


def test_spawning_one_type_keeps_the_cached_query_of_another(make_world):
    world = make_world()
    world.spawn(Gear())
    before = world.each(Gear)
    world.spawn(Fuel())
    assert world.each(Gear) is before


def test_changes_are_reported_once_to_each_system(make_world):
    log = []
    world = make_world(named("watch", Stage.UI, lambda w: log.append(list(w.changes(Gear)))))
    first, second = world.spawn(Gear()), world.spawn(Gear())
    world.step()
    world.update(first, Gear, number=1)
    world.step()
    world.update(first, Gear, number=2)
    world.despawn(second)
    world.step()
    assert log == [[first, second], [], [first, second]]


def test_a_system_sleeps_until_what_it_waits_for_or_until_its_work_is_done(make_world):
    ticks = []

    def work(world):
        ticks.append(world.tick)
        if world.events(Ping):
            world.stay_awake()

    world = make_world(named("sleeper", Stage.UI, work, on=(Ping, Gear)))
    for tick in range(1, 10):
        if tick == 7:
            world.spawn(Gear())
        world.spawn(Fuel())
        world.step([Ping()] if tick == 3 else [])
    assert ticks == [1, 3, 4, 7]


def test_two_worlds_never_meet_and_esper_sees_the_running_one(make_world):
    seen = []
    peek = named("peek", Stage.UI, lambda _: seen.append(len(esper.get_component(DriveInput))))
    one, two = make_world(peek), make_world(peek)
    one.spawn(DriveInput())
    two.step()
    one.step()
    assert seen == [0, 1]


def test_a_closed_world_frees_its_context_and_says_so():
    contexts = esper.list_worlds()
    with World() as world:
        world.spawn(Gear())
    assert esper.list_worlds() == contexts
    with pytest.raises(RuntimeError, match="closed"):
        world.spawn(Gear())


def test_simulating_loads_no_graphics_library():
    program = (
        "import sys, thumbdrive; assert 'numpy' not in sys.modules\n"
        "from thumbdrive.testing import Rig\n"
        "Rig(scene='race').session.present()\n"
        "print({'arcade', 'pyglet'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
