"""The docs run, and agree with the package."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import thumbdrive
from thumbdrive import components, testing
from thumbdrive.testing import strategies

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# Whatever would wait for a player is made to stop after a moment.
HURRY = """
import thumbdrive

def run(game, whole=thumbdrive.run):
    try:
        whole(game, ["--headless", "--duration=0.1", "--data-dir=saved"])
    except SystemExit as exit:
        assert not exit.code

def run_window(session, *rest, whole=thumbdrive.run_window, **named):
    session.post(thumbdrive.components.Quit())
    whole(session, *rest, **named)

thumbdrive.run, thumbdrive.run_window = run, run_window
"""
HURRY_ARCADE = """
import arcade

def one_frame(view=None):
    window = arcade.get_window()
    if view:
        window.show_view(view)
    for event in (("on_update", 1 / 60), ("on_draw",)):
        window.dispatch_event(*event)
    window.dispatch_events()

arcade.run, arcade.Window.run = one_frame, lambda _, view=None: one_frame(view)
"""


def files_of(page):
    """A block that starts with `# name.py` goes in that file, and the others in one together."""
    files = {}
    for block in re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        name = named[1] if (named := re.match(r"# (\w+\.py)", block)) else "page.py"
        files[name] = files.get(name, "") + block + "\n\n"
    return files


@pytest.mark.parametrize("page", list(filter(files_of, PAGES)), ids=lambda page: page.name)
def test_the_code_on_a_page_runs(page, tmp_path, request):
    files = files_of(page)
    whole = "".join(files.values())
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "home")}
    if re.search(r"arcade\.(Window|open_window)|run_window|screenshot|offscreen_context", whole):
        environment["DISPLAY"] = request.getfixturevalue("display")
    for name, code in files.items():
        (tmp_path / name).write_text(code, "utf-8")
    driver = [HURRY, HURRY_ARCADE * ("import arcade" in whole), "import runpy"]
    driver += [f"runpy.run_path({name!r}, run_name='__main__')" for name in files]
    if tested := [name for name, code in files.items() if "def test_" in code]:
        driver.append(f"import pytest; raise SystemExit(pytest.main(['-q', *{tested}]))")
    command = [sys.executable, "-c", "\n".join(driver)]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_links_only_to_files_that_exist(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_page_names_every_public_name():
    quoted = set(re.findall(r"`(\w+)", (ROOT / "docs/api.md").read_text("utf-8")))
    parts = {name for name in vars(components) if name[0].isupper()}
    methods = {name for name in dir(thumbdrive.World) if not name.startswith("_")}
    public = {*thumbdrive.__all__, *testing.__all__, *strategies.__all__, *parts, *methods}
    assert sorted(public - quoted) == []


def test_the_testing_page_names_all_that_a_rig_can_do():
    text = (ROOT / "docs/testing.md").read_text("utf-8")
    names = [name for name in dir(testing.Rig) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`(\*rig\.)?{name}\b", text)] == []
