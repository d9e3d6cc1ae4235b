"""Long work in short transactions, so that a door's decision never waits for more than one."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
TURN_SECONDS = 0.04


def turns(items: Iterable[T], bar: Iterable[object] = (), each: int = 1) -> Iterator[Iterator[T]]:
    """Runs of items, each of which ends once it has been worked on for a turn. Finish each run.

    A progress `bar` moves on by `each` for every item, but only between runs: drawing it blocks
    for as long as a terminal is paused, which must not happen under a lock.
    """
    waiting, steps, done = iter(items), iter(bar), 0

    def run(first: T) -> Iterator[T]:
        nonlocal done
        pause_at, done = time.monotonic() + TURN_SECONDS, 1
        yield first
        for item in waiting if time.monotonic() < pause_at else ():
            done += 1
            yield item
            if time.monotonic() >= pause_at:
                return

    for first in waiting:
        yield run(first)
        deque(islice(steps, done * each), maxlen=0)
    deque(steps, maxlen=0)
