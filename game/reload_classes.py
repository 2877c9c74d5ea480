"""Keeps a class's identity when its module is run again.

Queries, ownership and events all match exact classes. So where a class comes back with the same
fields, the new code is given the old class, refitted with the new methods and defaults. Every
instance then stays valid, however deeply it is held.
"""

import contextlib
import dataclasses
import inspect
import sys
from collections.abc import Container, Iterable, Mapping
from enum import Enum
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any, TypeVar

import msgspec

from thumbdrive.components import Columnar
from thumbdrive.plugin_imports import file_of

Key = tuple[str | None, str]  # a class's file and qualified name
Body = dict[str, Any]


def key_of(kind: type) -> Key:
    return file_of(sys.modules.get(kind.__module__)), kind.__qualname__


def classes_in(holders: Iterable[object], files: Container[str | None]) -> dict[Key, type]:
    """The classes from these files that the modules hold, with those nested in them."""
    found: dict[Key, type] = {}
    waiting = list(holders)
    while waiting:
        for value in vars(waiting.pop()).values():
            if isinstance(value, type) and (key := key_of(value))[0] in files and key not in found:
                found[key] = value
                waiting.append(value)
    return found


def same_fields(old: type, new: type) -> bool:
    return _fields(old) == _fields(new)


def body_of(kind: type) -> Body:
    """What can pass from one version of a class to another."""
    machinery = ("__module__", "__slots__", "__dict__", "__weakref__", "_abc_impl")
    return {
        name: value
        for name, value in vars(kind).items()
        if name not in machinery
        and not name.startswith(("__struct_", "__msgspec_"))
        and not isinstance(value, MemberDescriptorType | GetSetDescriptorType)
        and not (issubclass(kind, Enum) and (name.endswith("_") or name in kind.__members__))
    }


def refit(kind: type, body: Mapping[str, Any], made_for: type | None = None) -> None:
    """Give a class another version's body."""
    for name in body_of(kind).keys() - body.keys():
        with contextlib.suppress(AttributeError):
            delattr(kind, name)
    for name, value in body.items():
        setattr(kind, name, value)
        # `super()` finds its class through a closure.
        function = getattr(value, "__func__", None) or getattr(value, "fget", value)
        for cell in getattr(function, "__closure__", None) or ():
            with contextlib.suppress(ValueError):
                if made_for is not None and cell.cell_contents is made_for:
                    cell.cell_contents = kind


def _fields(kind: type) -> object:
    """All that instances depend on, or that `refit` cannot change."""
    own: object
    if issubclass(kind, Enum):
        own = [(name, repr(member.value)) for name, member in kind.__members__.items()]
    elif issubclass(kind, Columnar):
        own = kind._table, list(kind._types.items())
    elif issubclass(kind, msgspec.Struct):
        config = kind.__struct_config__
        defaults = [
            getattr(getattr(value, "factory", None), "__name__", None) or repr(value)
            for value in kind.__struct_defaults__
        ]
        own = config.tag, config.frozen, defaults
    elif dataclasses.is_dataclass(kind):
        own = [field.name for field in dataclasses.fields(kind)]
    else:
        # A plain class's fields are the names that its `__init__` uses.
        own = getattr(getattr(vars(kind).get("__init__"), "__code__", None), "co_names", None)
    annotations = [
        (name, _comparable(hint)) for name, hint in inspect.get_annotations(kind).items()
    ]
    return type(kind), kind.__bases__, vars(kind).get("__slots__"), annotations, own


def _comparable(hint: object) -> object:
    """A type variable is a new object each time, so what holds one is compared by its spelling."""
    variables = getattr(hint, "__parameters__", ())
    return repr(hint) if variables or isinstance(hint, TypeVar) else hint
