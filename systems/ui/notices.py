"""Short messages. They are drawn, never spawned, so they cannot affect a replay."""

from dataclasses import dataclass, field

from thumbdrive.components import Box, Container, DisplayList, Notice, Screen, Skin, Text
from thumbdrive.systems import Stage, World, system

_SHOWN_AT_ONCE = 3
_Z = 10_000


@dataclass(slots=True)
class _Notices:
    until: dict[Notice, float] = field(default_factory=dict)


@system(Stage.CAMERA, on=(Notice,))
def keep_notices(world: World) -> None:
    for notice in world.events(Notice):
        notices = world.resource(_Notices)
        notices.until = {old: end for old, end in notices.until.items() if end > world.time}
        notices.until[notice] = world.time + notice.seconds


@system(Stage.PRESENT)
def present_notices(world: World) -> None:
    notices, skin = world.single(_Notices), world.single(Skin) or Skin()
    if notices is None:
        return
    for _, (screen, container, display) in world.each(Screen, Container, DisplayList):
        area, dp = container.rect, screen.dp * max(1, screen.height / screen.dp / 720)
        texts = [
            notice.text
            for notice, end in notices.until.items()
            if end > world.time and notice.screen == screen.name
        ]
        x, top = area.centre[0], area.y + area.height - 64 * dp
        for text in texts[-_SHOWN_AT_ONCE:]:
            lines = text.splitlines() or [""]
            width = min(area.width - 16 * dp, (max(map(len, lines)) * 8.2 + 36) * dp)
            height = (16 + 20 * len(lines)) * dp
            y, top = top - height / 2, top - height - 6 * dp
            display.items += [
                Box(x, y, width, height, (*skin.panel[:3], 255), skin.radius * dp, z=_Z),
                Box(x, y, width, height, skin.accent, skin.radius * dp, 1.5 * dp, z=_Z),
                Text(text, x, y, width - 20 * dp, height, 15 * dp, skin.text, z=_Z),
            ]
