"""One person's try at being recognised, from its frames to its one verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from edge_ear.events import Reason
from edge_ear.recognizer.evidence import Evidence
from edge_ear.recognizer.likeness import LEAST_QUALITY
from edge_ear.scoring.attempt import Budget
from edge_ear.types import NO_SCORE, Result, Sample, Side

if TYPE_CHECKING:
    from edge_ear.recognizer.recognizer import Recognizer

CLEAR_LEAD = 1.0
"""When two people pass, the better must be ten times less likely to be chance."""
FRAME_GAP = 0.07  # seconds: frames that are any closer count as one
COMPARISON_GAP, POOR = 0.25, 0.25  # for a perfect view; the quality below which it grows no more
SETTLING = 0.5  # a view is tried once more this soon, since it was first caught on the move
MOMENT = 1.0  # an ear that is gone for longer may come back in any pose

UNTRIED = (Reason.NO_TEMPLATE, Reason.EMPTY_GALLERY, Reason.NO_DEPTH)
"""Nothing was compared, so nobody had a chance to pass and nobody has failed."""
UNDECIDED = (*UNTRIED, Reason.NO_MATCH, Reason.AMBIGUOUS)
"""More frames can mend these. Any other refusal stands, so that it cannot be outwaited."""


@dataclass(frozen=True)
class Comparison:
    """Frames against `people`, or in a search if that is None. Its verdict is the only one."""

    recognizer: "Recognizer"
    people: list[str] | None

    def evidence(self, frames: Sequence[Sample], pool: Sequence[Sample]) -> Evidence:
        return self.recognizer.examiner(frames).examine(frames, pool, self.people)

    def verdict(self, evidence: Evidence, frames: int, allowance: float) -> Result:
        """At the threshold for `frames`, of which this evidence may use `allowance`."""
        recognizer = self.recognizer
        everyone = recognizer.gallery.samples.people_count
        searched = everyone() if self.people is None else max(len(set(self.people)), 1)
        bar = recognizer.threshold(frames, searched)
        ranked = sorted(evidence.scores(allowance).items(), key=lambda item: -item[1])[:2]
        best, second = [*(score for _, score in ranked), NO_SCORE, NO_SCORE][:2]
        result = Result(False, None, best, bar, Reason.NO_MATCH, recognizer.matcher, frames)
        result = replace(result, depth_check=evidence.depth_check)
        if not searched:
            return result.refused(Reason.EMPTY_GALLERY)
        if evidence.refusal or not ranked:
            return result.refused(evidence.refusal or Reason.NO_TEMPLATE)
        if not best >= bar:
            return result
        if second >= bar and best - second < CLEAR_LEAD:
            return result.refused(Reason.AMBIGUOUS)
        # Read last, so that someone who was removed meanwhile is not let in.
        if person := recognizer.gallery.people.get(ranked[0][0]):
            return replace(
                result, accepted=True, reason=Reason.MATCH, person=person.name, person_id=person.id
            )
        return result

    def of_photos(self, frames: Sequence[Sample]) -> Result:
        """Frames that are all there at once."""
        result = self.verdict(self.evidence(frames, frames), len(frames), len(frames))
        mixed = result.accepted and not self.recognizer.likeness.one_visitor(frames)
        return result.refused(Reason.PERSON_CHANGED) if mixed else result


class _Seen(NamedTuple):
    sample: Sample
    time: float


class EarAttempt:
    """Takes a camera's frames one at a time, for as long as the person stays.

    Each new view is compared alone and pooled with the best earlier ones. All comparisons share
    one `false_accept_rate`, so neither an early grant nor a long stay gives a stranger more.

        attempt = recognizer.attempt([person_id])
        while not attempt.decided and (frame := camera.read()):
            attempt.add(tracker.look(frame), frame.time)
        attempt.result
    """

    def __init__(self, comparison: Comparison) -> None:
        self.result: Result | None = None
        """The best so far. None until `attempts.min_frames` frames have come."""
        self.frames = 0
        self.sides: set[Side] = set()
        self._comparison, self._likeness = comparison, comparison.recognizer.likeness
        self._limits = comparison.recognizer.settings.attempts
        self._budget = Budget(self._limits.max_frames)
        self._added_at = -inf
        self._last_clear: dict[Side, _Seen] = {}
        self._views: list[_Seen] = []
        self._compared_at, self._repeated = -inf, False

    @property
    def decided(self) -> bool:
        """Whether `result` is final. If it never is, the last `result` is a refusal."""
        return self.result is not None and self.result.reason not in UNDECIDED

    def again(self) -> "EarAttempt":
        """A new attempt, which still knows the ear that this one saw last."""
        attempt = EarAttempt(self._comparison)
        attempt._last_clear = dict(self._last_clear)
        return attempt

    def fits(self, sample: Sample, time: float) -> bool:
        """False if this is clearly another person's ear than the last clear one of its side."""
        last = self._last_clear.get(sample.side)
        return not last or self._likeness.same_ear(last.sample, sample, time - last.time <= MOMENT)

    def add(self, sample: Sample, time: float) -> None:
        """`time` is in seconds, on any clock that does not go back."""
        if time - self._added_at < FRAME_GAP:
            return
        fits, self._added_at = self.fits(sample, time), time
        if sample.quality >= LEAST_QUALITY:
            self._last_clear[sample.side] = _Seen(sample, time)
        if self.decided:
            return
        self.frames += 1
        self.sides.add(sample.side)
        if not fits:
            self._keep(self._verdict(Evidence(refusal=Reason.PERSON_CHANGED), 0))
        elif self.frames >= self._limits.min_frames and self._is_worth_comparing(sample, time):
            self._compare(sample, time)

    def _is_worth_comparing(self, sample: Sample, time: float) -> bool:
        """Each comparison leaves less for the next, so poor and unchanged views wait longer."""
        waited = time - self._compared_at
        if self._views_like(sample):
            retry = self._limits.retry_seconds
            return waited >= max(retry if self._repeated else min(retry, SETTLING), COMPARISON_GAP)
        return waited >= COMPARISON_GAP / max(sample.quality, POOR)

    def _views_like(self, sample: Sample) -> list[_Seen]:
        return [view for view in self._views if self._likeness.same_view(view.sample, sample)]

    def _compare(self, sample: Sample, time: float) -> None:
        repeated, oldest = self._views_like(sample), time - self._limits.stale_seconds
        earlier = [view for view in self._views if view.time >= oldest and view not in repeated]
        earlier.sort(key=lambda view: (view.sample.quality, view.time), reverse=True)
        views = [_Seen(sample, time), *earlier[: self._limits.max_frames - 1]]
        evidence = self._comparison.evidence([sample], [view.sample for view in views])
        self._compared_at, self._repeated, allowance = time, bool(repeated), 0.0
        if not evidence.refusal:
            self._views = views
        if any(evidence.frames):
            allowance = self._budget.spend(sample.quality)
        self._keep(self._verdict(evidence, allowance))

    def _verdict(self, evidence: Evidence, allowance: float) -> Result:
        return self._comparison.verdict(evidence, self._limits.max_frames, allowance)

    def _keep(self, result: Result) -> None:
        """A refusal reports the best that was reached, not the last glimpse of someone leaving."""
        kept = [result, self.result] if self.result and result.reason in UNDECIDED else [result]
        best = max(kept, key=lambda each: (each.reason not in UNTRIED, each.score))
        self.result = replace(best, frames=self.frames)
