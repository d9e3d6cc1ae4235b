from dataclasses import dataclass
from typing import Literal

from edge_ear.settings.schema import setting


@dataclass(frozen=True)
class AccessSettings:
    mode: Literal["auto", "card_and_ear", "pin_and_ear", "ear"] = setting(
        "auto",
        "card_and_ear, pin_and_ear or ear. auto is card_and_ear at a door or panel, else ear.",
    )
    ear_alone_photos_will_pass: bool = setting(
        False,
        "Lets an ear alone open a real door without required depth. A printed photo of an "
        "enrolled ear then opens it too.",
    )
    max_failures: int = setting(
        5,
        "Failures in a row that lock a credential out, or, with no credential to blame, start to "
        "slow the terminal down.",
        within=(1, 100),
    )
    lockout_seconds: float = setting(300.0, "How long a lock-out lasts.", within=(1, 86400))
    slowest_retry_seconds: float = setting(
        30.0, "The longest pause that such slowing down reaches.", within=(1, 3600)
    )
    trust_clock: bool = setting(
        False,
        "Trust the time at start-up even with no network time and no battery clock. While the "
        "clock is not trusted, people whose access depends on the time are refused, and nothing "
        "is purged.",
    )
