"""`thumbdrive new`."""

import ast
import json
import subprocess
import sys
import tomllib

import pytest

from thumbdrive import BadInput
from thumbdrive.scaffold import requirement, write_project


def test_the_game_and_its_tests_run_at_once(thumbdrive, tmp_path):
    assert thumbdrive("new", "Moon Buggy").returncode == 0

    def python(words):
        command, folder = [sys.executable, *words.split()], tmp_path / "Moon Buggy"
        return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout

    assert "2 passed" in python("-m pytest")
    assert "Ran field" in python("main.py --headless --duration 0.1 --data-dir saved")


@pytest.mark.parametrize("name", ['Say "hi"', "Café 2", "random", "{x}", "a\\b"])
def test_any_name_stays_text(tmp_path, name):
    write_project(tmp_path / name)
    tree = ast.parse((tmp_path / name / "main.py").read_bytes())
    assert name in [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    project = tomllib.loads((tmp_path / name / "pyproject.toml").read_text())["project"]
    assert project["name"].replace("-", "").isalnum()
    assert all(" @ " in dependency for dependency in project["dependencies"])


@pytest.mark.parametrize("mine", ["game", "game/notes.txt"])
def test_it_never_overwrites(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("mine")
    with pytest.raises(BadInput, match="never overwrites"):
        write_project(tmp_path / "game")
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_a_project_cannot_take_the_name_of_what_it_depends_on(tmp_path):
    with pytest.raises(BadInput, match="other than thumbdrive"):
        write_project(tmp_path / "Thumbdrive")


GIT = {"vcs": "git", "commit_id": "abc"}


@pytest.mark.parametrize(
    ("record", "url"),
    [
        ({"url": "file:///w/t.whl", "archive_info": {}}, "file:///w/t.whl"),
        ({"url": "file:///src", "vcs_info": GIT}, "git+file:///src@abc"),
        ({"url": "ssh://git@host.test/t", "vcs_info": GIT}, "git+ssh://git@host.test/t@abc"),
        ({"url": "https://me:secret@host.test/t", "vcs_info": GIT}, "git+https://host.test/t@abc"),
    ],
)
def test_it_depends_on_the_very_copy_that_wrote_it(record, url):
    assert requirement(json.dumps(record)) == f"thumbdrive[test] @ {url}"


def test_with_no_known_source_it_names_no_dependency():
    assert requirement(None) is None
