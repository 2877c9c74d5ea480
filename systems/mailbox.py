"""Events in flight. Each has a serial number, so that a reader can ask for those it has not had."""

from typing import Any


class Mailbox:
    def __init__(self) -> None:
        self.count = 0
        self._by_type: dict[type, list[tuple[int, Any]]] = {}

    def post(self, event: object) -> None:
        self._by_type.setdefault(type(event), []).append((self.count, event))
        self.count += 1

    def read(self, kinds: tuple[type, ...], start: int, stop: int) -> list[Any]:
        """The events of exactly these types with serials in [start, stop), oldest first."""
        found: list[tuple[int, Any]] | None = None
        for kind in kinds:
            if more := self._by_type.get(kind):
                found = more if found is None else sorted(found + more)
        return [event for serial, event in found if start <= serial < stop] if found else []

    def read_all(self, start: int) -> list[Any]:
        return self.read(tuple(self._by_type), start, self.count)

    def forget_before(self, serial: int) -> None:
        for kind, events in list(self._by_type.items()):
            if events[-1][0] < serial:
                del self._by_type[kind]
            elif events[0][0] < serial:
                self._by_type[kind] = [entry for entry in events if entry[0] >= serial]
