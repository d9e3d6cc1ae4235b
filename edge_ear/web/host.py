"""What the server needs of the program that it runs in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    from edge_ear.terminal import Terminal
    from edge_ear.terminal.headless import Headless

Device: TypeAlias = "Terminal | Headless"


class Stage(Protocol):
    """The demo's say in who stands before the simulated camera."""

    visitor: str

    @property
    def visitors(self) -> Sequence[str]: ...
