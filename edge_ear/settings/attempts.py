from dataclasses import dataclass

from edge_ear.errors import BadInput
from edge_ear.settings.schema import setting


@dataclass(frozen=True)
class AttemptSettings:
    """How long the camera looks at a person, and when it gives up."""

    walk_up: bool = setting(
        True,
        "With ear alone, identify whoever comes into view. Turn it off on a kiosk or handheld "
        "that should look only when asked.",
    )
    min_frames: int = setting(2, "Usable frames before the first decision.", within=(1, 32))
    max_frames: int = setting(
        5,
        "The most views that are pooled, and the fewest usable frames before a person who stays "
        "is denied. The threshold allows for this many.",
        within=(1, 32),
    )
    patience_seconds: float = setting(
        3.0, "How long an ear that does not match is looked at before a denial.", within=(0, 60)
    )
    timeout_seconds: float = setting(
        10.0, "Time to show an ear or type a PIN, after a card or a request.", within=(1, 120)
    )
    retry_seconds: float = setting(
        2.0, "The pause before a view that has not changed is compared again.", within=(0, 600)
    )
    absence_seconds: float = setting(
        0.6, "With no ear in view for this long, the person has left.", within=(0.1, 10)
    )
    regrant_seconds: float = setting(
        2.0, "How long a granted person must be away to be granted again.", within=(0, 3600)
    )
    stale_seconds: float = setting(
        5.0,
        "A decision on a live picture or scan older than this denies. The time that this device "
        "needs to compute it is not counted.",
        within=(0.5, 30),
    )

    def __post_init__(self) -> None:
        if self.min_frames > self.max_frames:
            raise BadInput("attempts.min_frames must not be more than attempts.max_frames")
