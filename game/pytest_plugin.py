"""Pytest fixtures, there on install. Pytest always loads this, so it imports little until used."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from thumbdrive import System, World
    from thumbdrive.testing import Rig


@pytest.fixture
def make_world() -> "Iterator[Callable[..., World]]":
    """`make_world(*systems)` gives a bare `World` that is closed after the test."""
    from thumbdrive import World

    with ExitStack() as stack:

        def make(*systems: "System", **options: Any) -> World:
            return stack.enter_context(World(*systems, **options))

        yield make


@pytest.fixture
def make_rig() -> "Iterator[Callable[..., Rig]]":
    """`make_rig(...)` takes what `Rig` does, and closes it after the test."""
    from thumbdrive.testing import Rig

    with ExitStack() as stack:
        yield lambda *systems, **options: stack.enter_context(Rig(*systems, **options))


@pytest.fixture
def rig(make_rig: "Callable[..., Rig]") -> "Rig":
    """The whole pipeline in the sandbox, with touch controls on."""
    return make_rig()


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A test that takes `screen_report` runs on each shipped device, each way up."""
    if "screen_report" in metafunc.fixturenames:
        from thumbdrive.testing import screen_reports

        reports = screen_reports()
        metafunc.parametrize("screen_report", list(reports.values()), ids=list(reports))
