"""The join screen and lobby, as widgets. They follow from recorded events alone, so they replay."""

from thumbdrive.components import (
    ChangeScene,
    ChooseAddress,
    Chooser,
    HideJoinScreen,
    JoinScreen,
    Label,
    Modal,
    OpenPhones,
    Panel,
    Paused,
    PhonesStatus,
    PushButton,
    SetPlainHttp,
    Toggle,
    ValueChanged,
    Widget,
)
from thumbdrive.systems import Stage, World, system

_Z = 900  # above a game's menus
_EVENTS = (OpenPhones, HideJoinScreen, PhonesStatus, ValueChanged)


@system(Stage.UI, owns=(JoinScreen,), on=_EVENTS)
def run_join_screen(world: World) -> None:
    for event in world.events(*_EVENTS):
        if isinstance(event, ValueChanged):
            _pass_on(world, event)
            continue
        if isinstance(event, PhonesStatus):
            for entity, _ in world.each(PhonesStatus):
                world.despawn(entity)
            world.spawn(event)
        else:
            for entity, _ in world.each(JoinScreen):
                world.despawn(entity)
            if isinstance(event, OpenPhones):
                _build(world, event)
        if shown := world.single(JoinScreen):
            _refresh(world, shown, world.single(PhonesStatus) or PhonesStatus())


def _pass_on(world: World, change: ValueChanged) -> None:
    if shown := world.single(JoinScreen):
        if change.widget == shown.address:
            world.emit(ChooseAddress(change.value))
        elif change.widget == shown.plain:
            world.emit(SetPlainHttp(change.value))


def _refresh(world: World, shown: JoinScreen, status: PhonesStatus) -> None:
    count = status.addresses
    options = {index: f"{index + 1} of {count}" for index in range(count)} or {0: "none"}
    world.update(shown.address, Chooser, options=options, value=min(status.address, max(options)))
    world.update(shown.address, Widget, enabled=count > 1)
    world.update(shown.plain, Toggle, value=status.plain)
    world.update(shown.plain, Widget, enabled=count > 0)


def _build(world: World, command: OpenPhones) -> None:
    hide = HideJoinScreen()
    root = world.spawn(
        Widget("join", (1120, 660), screen=command.screen, z=_Z, fit=True),
        Panel(radius=22),
        Modal(back=hide),
        *([Paused()] if command.pause else []),
    )

    def part(name: str, x: float, y: float, width: float, height: float, *kind: object) -> int:
        """`x` and `y` are the top-left corner's, rightward and down from the panel's."""
        offset = (x + width / 2, -y - height / 2)
        widget = Widget(f"join_{name}", (width, height), "top_left", offset, parent=root, z=1)
        return world.spawn(widget, *kind)

    start = PushButton((hide, ChangeScene(command.value, command.options)), lit=True)
    caption = "Start race" if command.value == "race" else "Start"
    part("title", 500, 28, 584, 52, Label("Play with phones", 40, align="left"))
    part("start", 804, 568, 280, 60, start, Label(caption, 24))
    part("back", 500, 568, 180, 60, PushButton(hide), Label("Back", 24))
    world.set(
        root,
        JoinScreen(
            code=part("code", 36, 32, 424, 480),
            help=part("help", 500, 92, 584, 208),
            players=part("players", 500, 312, 584, 236),
            address=part("address", 36, 518, 424, 52, Chooser("Address", {0: "none"}, 0)),
            plain=part("plain", 36, 576, 424, 52, Toggle("Plain HTTP (no tilt)")),
        ),
    )
