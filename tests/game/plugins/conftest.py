import sys
import textwrap

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in a scratch folder, after some imports. What is imported is forgotten."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def save(name, code, imports=True):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        head = (
            "from dataclasses import dataclass, field; from thumbdrive.components import *; "
            "from thumbdrive import Game, Stage, run, scene, seat, spawn_car, system\n"
        )
        path.write_text(head * imports + textwrap.dedent(code).lstrip("\n"), encoding="utf-8")
        return path

    yield save
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__file__")):
            del sys.modules[name]
