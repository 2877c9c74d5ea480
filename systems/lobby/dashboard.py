"""A phone's own widgets: its name tag, the switch between pad and mirror, and a reset button."""

from thumbdrive.components import (
    AskName,
    Car,
    Dashboard,
    Label,
    Panel,
    Picture,
    Player,
    Progress,
    PushButton,
    ResetCar,
    Screen,
    Seat,
    SetSettings,
    Settings,
    Skin,
    Widget,
)
from thumbdrive.systems import Stage, World, system
from thumbdrive.systems.ui.brush import mix
from thumbdrive.systems.ui.furnish import add_hud_button

BACKDROP_Z = -1000


@system(Stage.UI, owns=(Dashboard,), on=(Player, Settings, Seat))
def furnish_phones(world: World) -> None:
    for entity in world.changes(Player, Settings, Seat):
        if (player := world.find(entity, Player)) is None:
            continue
        screen = world.get(entity, Screen).name
        if (board := world.find(entity, Dashboard)) is None:
            world.set(entity, board := _build(world, screen, player))
        pad = world.get(entity, Settings).phone_view == "pad"
        world.update(board.backdrop, Widget, visible=pad)
        other = SetSettings({"phone_view": "mirror" if pad else "pad"})
        world.update(board.view_switch, PushButton, sends=other)
        world.update(board.view_switch, Picture, image="ui/camera" if pad else "ui/gamepad")
        world.update(board.name_tag, Label, text=player.name)
        car = world.get(entity, Seat).car
        world.update(board.reset, Widget, visible=world.has(car, Progress))
        if car is not None and car == world.named(Car, screen):
            world.update(car, Car, driver=player.name)


def _build(world: World, screen: str, player: Player) -> Dashboard:
    skin = world.single(Skin) or Skin()
    # In the pad view there is no world to see, so a thumb that misses a pedal must not touch one.
    backdrop = Widget("pad", (0, 0), screen=screen, z=BACKDROP_Z, stretch=(1, 1), safe=False)
    name_tag = Widget(
        "name_tag", (128, 48), "top_left", (72, -32), screen, z=20, hide_while_editing=True
    )
    return Dashboard(
        backdrop=world.spawn(backdrop, Panel(mix((*skin.panel[:3], 255), player.colour, 0.16), 0)),
        name_tag=world.spawn(
            name_tag,
            PushButton(AskName(screen)),
            Panel(player.colour, skin.radius),
            Label(player.name, 18, skin.on_accent),
        ),
        view_switch=add_hud_button(world, screen, "switch_view", "ui/camera", None, slot=1),
        reset=add_hud_button(world, screen, "reset_car", "ui/reset", ResetCar(), slot=2),
    )
