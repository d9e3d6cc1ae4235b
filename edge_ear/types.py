"""The values that travel between packages."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # it would add a third to the time of a command that reads no ear
    import numpy as np

Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")

NO_SCORE = 0.0
"""The score when nothing could be compared: any stranger does as well."""


@dataclass(frozen=True, eq=False)
class Ear:
    """An ear in a picture, in pixels of the upright image.

    `quality` runs from 0 to 1. `problem` is a key of `errors.HINTS`, or None if it is usable.
    `flaw` is one too, for an ear that can be checked but not enrolled.
    """

    box: tuple[int, int, int, int]
    side: Side
    landmarks: "np.ndarray" = field(repr=False)
    quality: float
    problem: str | None = None
    flaw: str | None = None


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture from a source.

    `time` is in seconds: `time.monotonic()` at capture if live, else from the recording's start.
    `points` is a range sensor's H x W x 3 float32 map, aligned to `image`, in millimetres
    (x right, y down, z away), with NaN where it saw nothing.
    """

    image: "np.ndarray" = field(repr=False)
    time: float = 0.0
    points: "np.ndarray | None" = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Sample:
    """One usable ear, mirrored if need be to be a left one. Every template derives from this.

    `crop` is grey, in the view `vision.frames.CROP`, and `landmarks` are in its pixels; a bare
    scan has neither. `cloud` is the ear region as N x 3 float32 millimetres, if depth was seen.
    `ear` says where it was found, and is None for a stored sample. `flaw` is its ear's.
    `templates` caches by matcher.
    """

    side: Side
    quality: float
    crop: "np.ndarray | None" = field(default=None, repr=False)
    landmarks: "np.ndarray | None" = field(default=None, repr=False)
    cloud: "np.ndarray | None" = field(default=None, repr=False)
    ear: Ear | None = None
    flaw: str | None = None
    # Not an argument, so that `dataclasses.replace` never hands one ear's templates to another.
    templates: "dict[str, np.ndarray]" = field(default_factory=dict, init=False, repr=False)

    def __getstate__(self) -> dict[str, object]:
        """A pickle may outlive the models that made its templates."""
        return {**vars(self), "templates": {}}


@dataclass(frozen=True)
class Result:
    """The decision on one attempt.

    `reason` is `match`, `no_match`, `no_template`, `empty_gallery`, `ambiguous` (two people
    fit), `person_changed`, or a depth reason. `depth_check` is `not_run`, `passed` or `failed`.
    `person` is a name, and like `person_id` is None unless `accepted`.
    """

    accepted: bool
    person: str | None
    score: float
    threshold: float
    reason: str
    matcher: str = "auto"
    frames: int = 1
    depth_check: str = "not_run"
    person_id: str | None = None

    def refused(self, reason: str) -> "Result":
        """The same comparison, with nobody accepted."""
        return replace(self, accepted=False, person=None, person_id=None, reason=reason)


@dataclass(frozen=True)
class Candidate:
    """Someone whom an ear resembles. It is no match: an operator confirms it by other facts."""

    person: str
    person_id: str
    score: float
    number: str | None = None


@dataclass(frozen=True)
class Lookalikes:
    """Two enrolled people, one of whose ears scores `score` as the other."""

    people: tuple[str, str]
    person_ids: tuple[str, str]
    score: float


@dataclass(frozen=True)
class SiteCheck:
    """The enrolled people compared with each other, as if each were a stranger to the rest.

    `accepted` of the `comparisons` pass `verify` as it stands, with its threshold `raised_by` that
    much because these people are more alike than calibration assumed. `rate` is their share, and
    None with no comparisons. `promised` is `recognition.false_accept_rate`.
    """

    people: int
    comparisons: int
    accepted: int
    rate: float | None
    promised: float
    raised_by: float
    lookalikes: tuple[Lookalikes, ...]


@dataclass(frozen=True)
class Skipped:
    """An input that enrolment could not use."""

    input: str
    reason: str
    message: str


@dataclass(frozen=True)
class Enrolment:
    """`added` samples went to `person`, who was `created` for them or was there before.

    `missing` holds the hints for views that their record still lacks, such as `other_ear`.
    """

    person: str
    added: int
    skipped: tuple[Skipped, ...] = ()
    created: bool = False
    person_id: str = ""
    missing: tuple[str, ...] = ()
