"""Which views of a person's ears have been taken, and which would still help."""

from collections.abc import Iterable

from edge_ear.events import Reason
from edge_ear.types import SIDES, Side

SWEEP_DEGREES = 24.0
"""Between the outermost views of an ear that has been seen well."""
THREE_QUARTER = 30.0


def missing_turns(views: Iterable[tuple[Side, float]]) -> list[Reason]:
    """From each view's side and yaw. Ears stand out differently, so it goes by their spread."""
    views, hints = list(views), []
    for side in SIDES:
        yaws = [yaw for shown, yaw in views if shown == side]
        if yaws and max(yaws) - min(yaws) < SWEEP_DEGREES:
            turned = (max(yaws) + min(yaws)) / 2 > THREE_QUARTER
            hints.append(Reason.TURN_SIDE_ON if turned else Reason.TURN_TO_CAMERA)
    return list(dict.fromkeys(hints))


def missing_views(views: list[tuple[Side, float]]) -> list[Reason]:
    """The same for a whole record, which is better with both ears."""
    return missing_turns(views) + [Reason.OTHER_EAR] * (len({side for side, _ in views}) == 1)
