"""Cars that are driven by `Drive` events."""

from thumbdrive.components import Car, Drive, Rejected, ScriptInput
from thumbdrive.systems import Stage, World, system


@system(Stage.INTENT, owns=(ScriptInput,), on=(Drive,))
def run_scripts(world: World) -> None:
    for event in world.events(Drive):
        if (car := world.named(Car, event.name)) is None:
            world.emit(Rejected(event, f"there is no car named {event.name!r}"))
            continue
        if not world.has(car, ScriptInput):
            world.set(car, ScriptInput())
        script = world.get(car, ScriptInput)
        for channel in ("steer", "throttle", "brake", "handbrake", "nitro"):
            if (value := getattr(event, channel)) is not None:
                setattr(script, channel, value)
