"""Long work in short transactions, so that a door's decision never waits for more than one."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
TURN_SECONDS = 0.04


def turns(items: Iterable[T]) -> Iterator[Iterator[T]]:
    """Runs of items, each of which ends once it has been worked on for a turn. Finish each run."""
    waiting = iter(items)

    def run(first: T) -> Iterator[T]:
        pause_at = time.monotonic() + TURN_SECONDS
        yield first
        for item in waiting if time.monotonic() < pause_at else ():
            yield item
            if time.monotonic() >= pause_at:
                return

    return map(run, waiting)
