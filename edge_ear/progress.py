"""How long work tells its caller how far it has come."""

from collections.abc import Callable, Iterable
from typing import Any

Progress = Callable[[Iterable[Any], str, int | None], Iterable[Any]]
"""Passes the items on as they are worked on. It is given their unit, and their number if known."""


def unshown(items: Iterable[Any], _unit: str, _total: int | None) -> Iterable[Any]:
    return items
