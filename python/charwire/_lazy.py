"""A dictionary whose "language" is worked out when it is first needed, since most callers never look."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._stream import detector_after, language_of


class LazyLanguage(dict[str, Any]):
    """Reading another key by name leaves the language alone. Any other use fills it in first."""

    __slots__ = ("data",)
    data: bytes | None

    def fill(self) -> None:
        if data := getattr(self, "data", None):
            dict.setdefault(self, "language", language_of(detector_after(data, None)))
            self.data = None

    def __missing__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return self[key]

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if dict.__contains__(self, key) or key in self else default

    def __bool__(self) -> bool:
        return dict.__len__(self) > 0

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


def _filling(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        for argument in arguments:
            if isinstance(argument, LazyLanguage):
                argument.fill()
        return method(*arguments)

    return call


for _name in (
    *("__contains__", "__delitem__", "__eq__", "__iter__", "__len__", "__ne__", "__or__", "__repr__", "__reversed__"),
    *("__ror__", "clear", "copy", "items", "keys", "pop", "popitem", "setdefault", "values"),
):
    setattr(LazyLanguage, _name, _filling(getattr(dict, _name)))
