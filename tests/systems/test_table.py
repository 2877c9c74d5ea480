import pytest
from hypothesis import given
from hypothesis import strategies as st

from thumbdrive import World
from thumbdrive.components import Columnar


class Heat(Columnar):
    degrees: float = 20.0
    fans: int = 0
    lit: bool = False


class Wear(Columnar):
    share: float = 0.5


class Spark(Columnar, table="sparks"):
    age: float = 0.0


def test_attributes_and_arrays_are_the_same_values(make_world):
    world = make_world()
    world.spawn(first := Heat(1))
    world.spawn(second := Heat(degrees=2, lit=True))
    world.columns(Heat).degrees *= 10
    second.fans = 3
    assert (first.degrees, second.degrees) == (10, 20)
    assert world.columns(Heat).fans.tolist() == [0, 3]
    assert [type(value) for value in second.as_dict().values()] == [float, int, bool]


def test_a_despawned_component_keeps_its_last_values(make_world):
    world = make_world()
    entity = world.spawn(heat := Heat(5))
    world.spawn(Heat(6))
    world.despawn(entity)
    assert heat == Heat(5)


def test_a_type_with_its_own_table_adds_no_rows_to_the_cars(make_world):
    world = make_world()
    world.spawn(Spark())
    assert (len(world.columns(Spark).age), len(world.columns(Heat).degrees)) == (1, 0)


def test_one_instance_cannot_be_on_two_entities(make_world):
    world = make_world()
    world.spawn(heat := Heat())
    with pytest.raises(ValueError, match="already on an entity"):
        world.spawn(heat)


def test_a_misspelt_or_unstorable_field_is_refused():
    with pytest.raises(TypeError, match="takes only degrees, fans, lit"):
        Heat(degree=1)
    with pytest.raises(TypeError, match=r"Tag\.text"):

        class Tag(Columnar):
            text: str = ""


@given(st.lists(st.tuples(st.sampled_from("sssdar"), st.integers(0, 99)), min_size=30, max_size=99))
def test_columns_stay_aligned_through_any_spawns_and_removals(actions):
    expected = {}
    with World() as world:
        for action, number in actions:
            if action == "s" or not expected:
                expected[world.spawn(Heat(number))] = [number, None]
                continue
            entity = list(expected)[number % len(expected)]
            if action == "d":
                world.despawn(entity)
                del expected[entity]
            elif action == "a":
                world.set(entity, Wear(number))
                expected[entity][1] = number
            else:
                world.remove(entity, Wear)
                expected[entity][1] = None
            heat, wear = world.columns(Heat), world.columns(Wear)
            rows = zip(heat.entities, heat.degrees, wear.share, wear.present, strict=True)
            assert {e: [d, s if p else None] for e, d, s, p in rows} == expected
            assert wear.present[wear.span].sum() == wear.present.sum()
            assert not wear.share[~wear.present].any()
