"""Copying a user's function, with the globals that it uses, so that no run of it can affect another."""

import marshal
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from types import CodeType, ModuleType
from typing import Any, TypeVar

import cloudpickle

Parts = TypeVar("Parts", bound=tuple[object, ...])


@contextmanager
def copier(parts: Parts) -> Iterator[Callable[[], Parts] | None]:
    """A picklable function that makes fresh copies of the parts, or None if they cannot be copied."""
    pickler, copy = _ClassKeeper(file := BytesIO()), None
    with _by_value(parts), suppress(Exception):
        pickler.dump(parts)
        copy = partial(pickle.loads, file.getvalue())
    try:
        yield copy
    finally:
        pickler.restore_classes()


def random_modules() -> list[ModuleType]:
    # numpy loads its random module on first use, which would be too late to seed it.
    return [random, numpy.random] if (numpy := sys.modules.get("numpy")) else [random]


class _ClassKeeper(cloudpickle.Pickler):  # type: ignore[misc]
    """Loading a class in the process that defined it overwrites the original, so this notes what each held."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.classes: dict[type, dict[str, Any]] = {}

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop its file name, and a traceback its lines
            return marshal.loads, (marshal.dumps(value),)
        reduced = super().reducer_override(value)
        if isinstance(value, type) and reduced is not NotImplemented:
            self.classes[value] = dict(vars(value))
        return reduced

    def restore_classes(self) -> None:
        for kind, attributes in self.classes.items():
            for name, value in attributes.items():
                if vars(kind).get(name) is not value:
                    with suppress(AttributeError, TypeError):
                        setattr(kind, name, value)


@contextmanager
def _by_value(parts: tuple[object, ...]) -> Iterator[None]:
    """Pickle the user's own modules whole: their state is then copied too, and no worker need import them."""
    modules = {module for part in parts if (module := _users_module(part))}
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            with suppress(ValueError):  # another thread's run has done it
                cloudpickle.unregister_pickle_by_value(module)


def _users_module(part: object) -> ModuleType | None:
    name = getattr(part.func if isinstance(part, partial) else part, "__module__", None) or ""
    module = sys.modules.get(name)
    file = getattr(module, "__file__", None)
    installed = not file or "site-packages" in file or name.partition(".")[0] in sys.stdlib_module_names
    return None if installed or name.startswith("cardkit.") else module
