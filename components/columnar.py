"""Components that are stored as NumPy columns, so that one system can process all of them."""

import inspect
from typing import Any, ClassVar, Protocol, dataclass_transform

__all__ = ["Columnar"]

_RESERVED = frozenset({"entities", "present", "floats", "span", "in_span"})


class Home(Protocol):
    """Where a spawned component's values live."""

    def read(self, entity: int, field: str) -> Any: ...
    def write(self, entity: int, field: str, value: Any) -> None: ...


class _Field:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, component: "Columnar | None", _: type) -> Any:
        if component is None:
            return self
        if component._home is None:
            return component._values[self.name]
        return component._home.read(component._entity, self.name)

    def __set__(self, component: "Columnar", value: Any) -> None:
        if component._home is None:
            component._values[self.name] = value
        else:
            component._home.write(component._entity, self.name, value)


@dataclass_transform()
class Columnar:
    """Subclass this like a dataclass, with `float`, `int` or `bool` fields that have defaults.

    An instance reads and writes by attribute, and `World.columns` gives all instances as arrays.
    Types of one `table` share their rows: row i is the same entity in each. The default table
    holds the cars; give a numerous kind of thing its own: `class Spark(Columnar, table="sparks")`.
    """

    __slots__ = ("_entity", "_home", "_values")
    _table: ClassVar[str] = "cars"
    _defaults: ClassVar[dict[str, Any]] = {}
    _types: ClassVar[dict[str, type]] = {}

    def __init_subclass__(cls, table: str | None = None) -> None:
        cls._table = table or cls._table
        cls._defaults, cls._types = dict(cls._defaults), dict(cls._types)
        for name, kind in inspect.get_annotations(cls, eval_str=True).items():
            if kind not in (float, int, bool) or name not in vars(cls):
                raise TypeError(
                    f"{cls.__name__}.{name} must be a float, int or bool with a default"
                )
            if name in _RESERVED:
                raise TypeError(f"{cls.__name__}.{name}: Columns already uses that name")
            cls._defaults[name], cls._types[name] = vars(cls)[name], kind
            setattr(cls, name, _Field(name))

    def __init__(self, *values: Any, **named: Any) -> None:
        self._home: Home | None = None
        self._entity = 0
        given = dict(zip(self._defaults, values, strict=False))
        self._values = self._defaults | given | named
        if len(values) > len(given) or len(self._values) > len(self._defaults):
            raise TypeError(f"{type(self).__name__} takes only {', '.join(self._defaults)}")

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.as_dict().items())
        return f"{type(self).__name__}({fields})"
