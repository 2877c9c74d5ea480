"""`--reload`: swaps saved code into the running game."""

import sys
import threading
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import CodeType

import watchfiles

from thumbdrive.components import Event, Notice
from thumbdrive.definitions import Plugin
from thumbdrive.errors import BadInput
from thumbdrive.plugin_imports import Importer, Origin
from thumbdrive.plugins import explain, split_game
from thumbdrive.reload_guards import Guards
from thumbdrive.reload_versions import Version
from thumbdrive.session import Session
from thumbdrive.staging import Repertoire
from thumbdrive.systems import World
from thumbdrive.systems.render import render_systems

_VERSIONS_KEPT = 20


class Reloader:
    """Start the session with `guarded()`, then `attach` this. It acts between frames."""

    def __init__(self, origins: Sequence[Origin], plugins: Sequence[Plugin]) -> None:
        self._versions = [Version.running(origins, plugins)]
        self._worlds_met: list[World] = []  # the one that each later version was loaded into
        self._guards = Guards()
        self._seen = {file: _contents(file) for file in self._versions[0].files}
        self._refill_may_help = False
        self._stirred, self._stopped = threading.Event(), threading.Event()
        folders = {file.parent for file in self._seen}
        self._watcher = threading.Thread(target=self._watch, args=[folders], daemon=True)

    def guarded(self) -> list[Plugin]:
        return self._guards.around(self._versions[-1].plugins)

    def attach(self, session: Session) -> None:
        self._session = session
        # First, so that it may replace the devices that the session has yet to poll.
        session.devices.insert(0, self)
        self._watcher.start()

    def poll(self) -> Iterable[Event]:
        if self._stirred.is_set():
            self._stirred.clear()
            self.reload()
        self._recover()
        return ()

    def close(self) -> None:
        self._stopped.set()
        self._watcher.join()

    def reload(self) -> None:
        """Take up the files as they are now, if any has changed."""
        now = {file: _contents(file) for file in self._seen}
        saved = ", ".join(sorted(file.name for file in now if now[file] != self._seen[file]))
        if not saved:
            return
        self._seen = now
        old, importer = self._versions[-1], Importer()
        try:
            new = old.load_next(importer)
            self._check(new)
        except BadInput as error:
            old.restore()
            self._complain(error, "Keeping the last good version.")
            return
        finally:
            self._seen.update(importer.sources)
        self._versions = [*self._versions[-_VERSIONS_KEPT:], new]
        self._worlds_met = [*self._worlds_met[1 - _VERSIONS_KEPT :], self._session.world]
        changed = old.changed_classes(new)
        self._refill_may_help = not changed and _filling(old) != _filling(new)
        if self._install(restart=bool(changed)):
            why = f" and restarted the scene, as {', '.join(changed)} changed" if changed else ""
            self._say(f"Reloaded {saved}{why}.")

    def _check(self, version: Version) -> None:
        game, plugins = split_game(version.plugins)
        if game is None and split_game(self._versions[-1].plugins)[0]:
            raise BadInput("GAME has gone")
        repertoire = Repertoire(game or self._session.game, plugins, render_systems())
        repertoire.check()
        repertoire.scene(self._session.options.scene)

    def _install(self, restart: bool) -> bool:
        session = self._session
        self._guards.detach(session)
        game, plugins = split_game(self.guarded())
        session.set_plugins(plugins, game)
        for part in (game, *plugins):
            if part and part.attach:
                part.attach(session)
        if restart:
            try:
                session.restart()
            except BadInput as error:
                self._guards.faults.append(error)
        return not self._guards.faults

    def _recover(self) -> None:
        """After a fault, go back a version at a time until one works."""
        faults = self._guards.faults
        while faults:
            error = faults[0]
            faults.clear()
            if self._refill_may_help:
                # New systems may depend on what the new setup would have spawned.
                self._refill_may_help = False
                if self._install(restart=True):
                    self._say("Restarted the scene, as the new code failed in the old one.")
                continue
            traceback.print_exception(error)
            fault = explain(error, self._seen)
            if len(self._versions) == 1:
                self._complain(fault, "That part is off until the next save.")
                return
            bad, good = self._versions.pop(), self._versions[-1]
            good.restore()
            self._complain(fault, "Going back to the last good version.")
            filled_by_bad = self._worlds_met.pop() is not self._session.world
            self._install(restart=filled_by_bad and bool(good.changed_classes(bad)))

    def _complain(self, error: BadInput, outcome: str) -> None:
        print(f"thumbdrive: {error}. {outcome}", file=sys.stderr, flush=True)
        brief = BadInput(error.cause, error.path and Path(error.path).name, error.line)
        self._session.post(Notice(f"{brief}\n{outcome}", seconds=10))

    def _say(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)
        self._session.post(Notice(text, seconds=2))

    def _watch(self, folders: set[Path]) -> None:
        # Folders, as editors save by replacing a file. The timeout covers a save that came before
        # the watch began, a file in a folder that is new, and a drive that reports no changes.
        for _ in watchfiles.watch(
            *folders,
            recursive=False,
            stop_event=self._stopped,
            rust_timeout=1000,
            yield_on_timeout=True,
        ):
            self._stirred.set()


def _contents(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:
        return None


def _filling(version: Version) -> list[object]:
    """What the functions that fill scenes do, whichever lines they are on."""
    functions = [
        function
        for plugin in version.plugins
        for function in (plugin.setup, *(scene.fill for scene in plugin.scenes))
    ]
    return [
        (code.co_code, code.co_names, [c for c in code.co_consts if not isinstance(c, CodeType)])
        for function in functions
        if (code := getattr(function, "__code__", None))
    ]
