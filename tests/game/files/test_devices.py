import pytest

from thumbdrive.components import ScreenReport
from thumbdrive.errors import BadInput
from thumbdrive.files.devices import ORIENTATIONS, load_device
from thumbdrive.files.reading import shipped

PLAIN = "width = 600\nheight = 1000\ndpi = 200\n"


def test_four_kinds_of_device_are_shipped():
    shapes = {name: load_device(name) for name in shipped("devices")}
    ratios = {name: round(device.height / device.width, 2) for name, device in shapes.items()}
    assert ratios == {"notch": 2.22, "punch-hole": 2.17, "small": 1.77, "tablet": 1.33}


def test_a_report_has_the_size_density_safe_area_and_sensor():
    assert load_device("notch").report() == ScreenReport(2400, 1080, 420, (120, 60, 2160, 1020), "")


def test_the_cutout_turns_with_the_device_and_the_bars_do_not():
    device = load_device("punch-hole")
    assert [device.report(way).safe for way in ORIENTATIONS] == [
        (0, 44, 1080, 2186),
        (110, 44, 2230, 1036),
        (0, 110, 1080, 2120),
        (0, 44, 2230, 1036),
    ]


def test_a_users_file_needs_only_a_size_and_density(tmp_path):
    (tmp_path / "mine.toml").write_text(PLAIN + "tilt = false")
    device = load_device("mine.toml", tmp_path)
    assert (device.name, device.title) == ("mine", "mine")
    assert device.report("portrait").safe == (0, 0, 600, 1000)
    assert device.report().no_tilt == "This device has no tilt sensor"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + "dip = 3", "unknown field `dip`"),
        (PLAIN + "[landscape]\nlef = 3", "unknown field `lef`"),
        ("width = 600\nheight = 1000", "`dpi`"),
        (PLAIN.replace("200", "nan"), "dpi"),
        (PLAIN + "version = 2\nfolds = true", "version 2 needs a newer"),
        (PLAIN + "[landscape]\ntop = 300\nbottom = 300", "no safe area in landscape_left"),
        (PLAIN + "[cutout]\nwidth = 700\nheight = 50", "cutout.width"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_device(tmp_path / "bad.toml")


def test_an_unknown_name_lists_the_devices():
    with pytest.raises(BadInput, match="notch, punch-hole, small, tablet"):
        load_device("pixel")
