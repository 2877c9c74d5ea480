"""Keeps track of the gamepads that are plugged in."""

from dataclasses import dataclass, field

from thumbdrive import Stage, World, system
from thumbdrive.components import PadPlugged


@dataclass(slots=True)
class Pads:
    """A resource. Written by `watch_pads`."""

    names: dict[str, str] = field(default_factory=dict)  # by device: "pad-0", ...

    @property
    def devices(self) -> list[str]:
        return sorted(self.names, key=lambda device: (len(device), device))


def device_of(event: PadPlugged) -> str:
    return f"pad-{event.pad}"


@system(Stage.FRAME, on=(PadPlugged,))
def watch_pads(world: World) -> None:
    for event in world.events(PadPlugged):
        names = world.resource(Pads).names
        if event.connected:
            names[device_of(event)] = event.name
        else:
            names.pop(device_of(event), None)
