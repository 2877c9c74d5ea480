"""Pan, pinch and twist, each behind its own dead zone."""

from thumbdrive.components import Contact, DeadZones, GestureAnchor, Pan, Pinch, Screen, Twist
from thumbdrive.systems.camera.thresholds import excess, gesture_rules, in_pixels
from thumbdrive.systems.schedule import Stage, system
from thumbdrive.systems.world import World


@system(Stage.GESTURE, owns=(DeadZones,), on=(GestureAnchor,))
def recognise_drags(world: World) -> None:
    """Turns each new sample of a `GestureAnchor` into `Pan`, `Twist` and `Pinch`."""
    for entity in world.changes(GestureAnchor):
        anchor, screen = world.find(entity, GestureAnchor), world.find(entity, Screen)
        if anchor is None or screen is None:
            world.remove(entity, DeadZones)
            continue
        zones = world.find(entity, DeadZones)
        if anchor.before is None or zones is None:
            rules = gesture_rules(world, entity)
            pan = in_pixels(screen, anchor.kind, rules.pan_dead_zone, rules.mouse_dead_zone)
            zones = DeadZones(pan, rules.pinch_dead_zone * screen.dp, rules.twist_dead_zone)
        if anchor.before is not None:
            zones = _recognise(world, screen.name, anchor.origin, anchor.before, anchor.now, zones)
        world.set(entity, zones)


def _recognise(
    world: World, screen: str, origin: Contact, before: Contact, now: Contact, zones: DeadZones
) -> DeadZones:
    latches = (zones.panning, zones.pinching, zones.twisting)
    panning, pinching, twisting = latches
    moved = now.centre - before.centre if panning else excess(now.centre - origin.centre, zones.pan)
    spread = now.span - before.span if pinching else excess(now.span - origin.span, zones.pinch)
    turned = now.turned - before.turned if twisting else excess(now.turned, zones.twist)
    # The pan goes first, so that the other two act about where the midpoint is now.
    x, y = now.midpoint.real, now.midpoint.imag
    if moved:
        panning = True
        world.emit(Pan(screen, moved.real, moved.imag, now.centre.real, now.centre.imag))
    if turned:
        twisting = True
        world.emit(Twist(screen, turned, x, y))
    if spread:
        pinching = True
        world.emit(Pinch(screen, now.span / (now.span - spread), x, y))
    if (panning, pinching, twisting) == latches:
        return zones
    return DeadZones(zones.pan, zones.pinch, zones.twist, panning, pinching, twisting)
