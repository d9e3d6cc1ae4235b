"""One matcher a file or folder, named as users name it. See docs/matchers.md to add one."""

from functools import cache
from importlib import import_module

from edge_ear.matchers.base import Matcher, PictureMatcher
from edge_ear.runtime import DEFAULT_RUNTIME, Runtime
from edge_ear.settings.recognition import AUTO, MATCHERS

BEST_ON_PICTURES = "neural"
"""What `auto` compares pictures with."""


@cache
def kind(name: str) -> type[Matcher]:
    """Imported on first use, so that start-up pays only for the matcher in use."""
    module = import_module(f"{__name__}.{name}")
    for member in vars(module).values():
        own = isinstance(member, type) and member.__module__ == module.__name__
        if own and issubclass(member, Matcher) and vars(member).get("name") == name:
            return member
    raise TypeError(f"{module.__file__} defines no Matcher whose name is {name!r}")


@cache
def _shipped(name: str, runtime: Runtime) -> Matcher:
    return kind(name).shipped(runtime)


def load(name: str, runtime: Runtime = DEFAULT_RUNTIME) -> Matcher:
    """The matcher as it ships. For `auto`, the one that it compares pictures with."""
    return _shipped(BEST_ON_PICTURES if name == AUTO else name, runtime)


def of_pictures() -> list[str]:
    """The names of the matchers that compare pictures, without `auto`."""
    return [name for name in MATCHERS if name != AUTO and issubclass(kind(name), PictureMatcher)]
