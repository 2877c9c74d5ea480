"""Every built-in system, by its name: `from thumbdrive.builtin import drive_cars`.

`thumbdrive systems` lists them.
"""

from thumbdrive.systems import System
from thumbdrive.systems.pipeline import pipeline
from thumbdrive.systems.render import render_systems

# Of a system that is listed in two stages, the earlier listing is the one as declared.
_SYSTEMS = {item.name: item for item in reversed(pipeline(*render_systems()))}


def __getattr__(name: str) -> System:
    if name not in _SYSTEMS:
        raise AttributeError(f"There is no built-in system named {name!r}")
    return _SYSTEMS[name]


def __dir__() -> list[str]:
    return sorted(_SYSTEMS)
