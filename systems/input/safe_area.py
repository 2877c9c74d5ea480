"""The container: the part of a screen that no notch or rounded corner covers."""

from thumbdrive.components import Container, Rect, Screen, Settings
from thumbdrive.systems import Stage, World, system


@system(Stage.FRAME, owns=(Container,), on=(Screen, Settings))
def fit_containers(world: World) -> None:
    """To force a refit, set the screen's `Settings` to a copy, or send any `SetSettings`."""
    for entity in world.changes(Screen, Settings):
        screen, settings = world.find(entity, Screen), world.find(entity, Settings)
        if screen and settings and screen.width and screen.height:
            last = world.find(entity, Container)
            if (container := fit_container(screen, settings, last)) != last:
                world.set(entity, container)


def fit_container(screen: Screen, settings: Settings, last: Container | None = None) -> Container:
    whole = Rect(0, 0, screen.width, screen.height)
    safe: Rect | None = whole
    if screen.safe and screen.safe[2] and screen.safe[3]:
        safe = _clamped(Rect(*screen.safe), whole)
    safe = safe or (last and _clamped(last.safe, whole)) or whole
    padding = max(0.0, settings.extra_padding)
    x, width = _inset(safe.x, safe.width, padding) if settings.apply_horizontal else whole[0::2]
    y, height = _inset(safe.y, safe.height, padding) if settings.apply_vertical else whole[1::2]
    return Container(Rect(x, y, width, height), safe)


def _clamped(rect: Rect, screen: Rect) -> Rect | None:
    """The part of `rect` that is on the screen, whichever way round its corners are."""
    left, right = sorted(min(max(x, 0), screen.width) for x in (rect.x, rect.x + rect.width))
    bottom, top = sorted(min(max(y, 0), screen.height) for y in (rect.y, rect.y + rect.height))
    return Rect(left, bottom, right - left, top - bottom) if right > left and top > bottom else None


def _inset(start: float, length: float, padding: float) -> tuple[float, float]:
    # A pixel is always left, so that fractions of the container stay defined.
    padding = min(padding, max(0.0, (length - 1) / 2))
    return start + padding, length - 2 * padding
