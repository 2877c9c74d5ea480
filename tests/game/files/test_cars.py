import pytest

from thumbdrive import assets
from thumbdrive.components import CarModel
from thumbdrive.errors import BadInput
from thumbdrive.files.cars import load_car
from thumbdrive.files.reading import shipped


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "kart.toml").write_bytes(content.encode())
        return load_car("kart.toml", tmp_path)

    return load


def test_the_classic_file_is_the_default_model():
    assert load_car("classic") == CarModel()


def test_the_shipped_cars_have_their_images_and_two_have_nitro():
    models = [load_car(name) for name in shipped("cars")]
    assert [model.name for model in models if model.nitro] == ["rally", "sport"]
    assert all((assets.FOLDER / "images" / f"{model.image}.png").is_file() for model in models)


def test_a_key_that_is_left_out_is_the_classic_cars_and_the_name_is_the_files(load):
    assert load("version = 1\nmax_speed = 30") == CarModel(name="kart", max_speed=30)


def test_a_byte_order_mark_and_crlf_change_nothing(load):
    text = "max_speed = 30\n[nitro]\npush = 5\n"
    assert load("\ufeff" + text.replace("\n", "\r\n")) == load(text)


def test_an_image_is_found_beside_the_file(load, tmp_path):
    (tmp_path / "kart.png").touch()
    assert load('image = "kart.png"').image == str((tmp_path / "kart.png").resolve())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("max_sped = 30", "max_sped"),
        ("[nitro]\npuhs = 3", "puhs"),
        ("[nitro]\nburn_time = 0", "nitro.burn_time"),
        ("max_speed = nan", "max_speed"),
        ("acceleration = inf", "acceleration"),
        ("drift = 95", "<= 1.0 - at `drift`"),
        ("width = 0", "width"),
        ('mass = "1200 kg"', "mass"),
        ("length = 4,4", "line 1"),
        ("version = 2\nwings = true", "`version` is 2, but this release reads only the number 1"),
        ("", "no car in this file"),
        ('image = "cars/bus"', "cars/classic"),
        ('image = "missing.png"', "no such file"),
        ('image = "a\\u0000.png"', "no such file"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(load, content, cause):
    with pytest.raises(BadInput, match=r"kart\.toml") as refusal:
        load(content)
    assert cause in str(refusal.value)


def test_an_unknown_name_lists_the_cars():
    with pytest.raises(BadInput, match="classic, rally, sport, truck"):
        load_car("sprot")
