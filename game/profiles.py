"""Each screen's settings and layout, kept between runs."""

import hashlib
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from thumbdrive.components import WINDOW, Layout, LayoutSaved, Screen, Settings, SettingsChanged
from thumbdrive.files.saved import Document, SavedData
from thumbdrive.systems import World
from thumbdrive.systems.input.settings import with_changes

# These belong to the game's author, so a player's save must not pin them.
_NEVER_SAVED = frozenset({"layout_version", "edge_padding", "apply_horizontal", "apply_vertical"})


class _Choices(Struct, forbid_unknown_fields=True):
    """Only what the player changed, so that the rest follows the game's defaults."""

    settings: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        with_changes(Settings(), self.settings)


class _Layouts(Struct, forbid_unknown_fields=True):
    layouts: list[Layout] = field(default_factory=list)  # one for each layout_version


_SETTINGS = Document("thumbdrive-settings", 1, _Choices)
_LAYOUTS = Document("thumbdrive-layouts", 1, _Layouts)


class Profiles:
    def __init__(self, saved: SavedData | None) -> None:
        self._saved = saved
        self._folders = {WINDOW: ""}  # by screen

    def remember(self, screen: str, device_id: str) -> None:
        # Hashed, as the id is a stranger's text and must not choose a path.
        self._folders[screen] = f"phones/{hashlib.sha256(device_id.encode()).hexdigest()[:20]}/"

    def load(
        self, screen: str, defaults: Mapping[str, Any], overrides: Mapping[str, Any]
    ) -> tuple[Settings, Layout]:
        choices, layouts = _Choices(), _Layouts()
        if self._saved:
            choices = self._saved.load(f"{self._folders[screen]}settings", _SETTINGS)
            layouts = self._saved.load(f"{self._folders[screen]}layouts", _LAYOUTS)
        settings = with_changes(Settings(), {**defaults, **choices.settings, **overrides})
        version = settings.layout_version
        matching = (layout for layout in layouts.layouts if layout.layout_version == version)
        return settings, next(matching, Layout(version))

    def save_changes(self, world: World) -> None:
        for event in world.events(SettingsChanged, LayoutSaved):
            if self._saved is None or (folder := self._folders.get(event.screen)) is None:
                continue
            if isinstance(event, LayoutSaved):
                _save_layout(self._saved, folder, event.layout)
            elif settings := world.find(world.named(Screen, event.screen), Settings):
                names = [name for name in event.fields if name not in _NEVER_SAVED]
                _save_settings(self._saved, folder, {n: getattr(settings, n) for n in names})


def _save_settings(saved: SavedData, folder: str, changes: dict[str, Any]) -> None:
    saved.update(f"{folder}settings", _SETTINGS, lambda old: _Choices(old.settings | changes))


def _save_layout(saved: SavedData, folder: str, layout: Layout) -> None:
    def change(old: _Layouts) -> _Layouts:
        others = [kept for kept in old.layouts if kept.layout_version != layout.layout_version]
        return _Layouts([*others, layout] if layout.controls else others)

    saved.update(f"{folder}layouts", _LAYOUTS, change)
