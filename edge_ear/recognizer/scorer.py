"""The scores of samples against enrolled people, by one matcher."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from edge_ear.matchers.base import Matcher, VectorMatcher
from edge_ear.recognizer.catalogue import Catalogue
from edge_ear.recognizer.templates import CONDITIONS, template_of
from edge_ear.scoring.attempt import weight_of
from edge_ear.scoring.calibration import SAMPLES_OVERLAP, Calibration
from edge_ear.scoring.similarities import Similarities, agreement_of
from edge_ear.scoring.site import site_model
from edge_ear.types import SIDES, Sample, Side

SHORTLIST = 12


class Enrolled(NamedTuple):
    """Some people's templates of one side, with each person's together."""

    templates: list[np.ndarray]
    conditions: np.ndarray  # a row for each template
    samples: np.ndarray  # how many each person has
    agreement: np.ndarray | float

    @classmethod
    def of(
        cls, catalogue: Catalogue, matcher: Matcher, people: list[str], side: Side
    ) -> "Enrolled":
        templates, conditions, counts = [], [], []
        both = (catalogue.templates(kind, people, side) for kind in (matcher, CONDITIONS))
        for theirs, pictured in zip(*both, strict=True):
            # They differ only for a person whom another process changed a moment ago.
            whole = [sample_id for sample_id in theirs if sample_id in pictured]
            templates += [theirs[sample_id] for sample_id in whole]
            conditions += [pictured[sample_id] for sample_id in whole]
            counts.append(len(whole))
        samples, vectors = np.array(counts, int), isinstance(matcher, VectorMatcher)
        agreement = agreement_of(np.asarray(templates), samples) if vectors else 1.0
        return cls(templates, np.asarray(conditions), samples, agreement)


class PictureScores(NamedTuple):
    """By person id, for those who can be compared: for each frame, and for the frames pooled."""

    frames: list[dict[str, float]]
    pooled: dict[str, float]


def _similarities(
    catalogue: Catalogue, matcher: Matcher, samples: Sequence[Sample], people: list[str]
) -> Similarities:
    shared = site_model(matcher.name, matcher.fingerprint).shared_conditions
    sides = {sample.side for sample in samples}
    enrolled = {side: Enrolled.of(catalogue, matcher, people, side) for side in sides}
    rows = []
    for sample in samples:
        probe, theirs = template_of(sample, matcher), enrolled[sample.side]
        raw = np.full((1, len(theirs.templates)), np.nan)
        if probe.size and theirs.templates:
            raw = matcher.compare(probe, theirs.templates) - shared(
                template_of(sample, CONDITIONS)[None], theirs.conditions
            )
        rows.append(Similarities.of(raw, theirs.samples, theirs.agreement))
    return Similarities.stacked(rows)


def _shortlist(
    catalogue: Catalogue, matcher: Matcher, frames: Sequence[Sample], pool: Sequence[Sample]
) -> list[str]:
    """Whom the frames resemble most. Pooled ones are searched for as one, a side at a time."""
    if not isinstance(matcher, VectorMatcher):
        return catalogue.gallery.samples.person_ids()
    probes = [(s.side, template_of(s, matcher)) for s in frames if not pool or len(frames) == 1]
    for side in SIDES:
        if vectors := [template_of(sample, matcher) for sample in pool if sample.side == side]:
            probes.append((side, np.sum(vectors, axis=0)))
    nearest = (catalogue.nearest(matcher, v, side, SHORTLIST) for side, v in probes if v.size)
    return list(dict.fromkeys(chain.from_iterable(nearest)))


def _by_person(people: list[str], scores: np.ndarray, wanted: set[str]) -> dict[str, float]:
    named = zip(people, scores.tolist(), np.isfinite(scores), strict=True)
    return {person: score for person, score, known in named if known and person in wanted}


def picture_scores(
    catalogue: Catalogue,
    matcher: Matcher,
    frames: Sequence[Sample],
    pool: Sequence[Sample],
    people: list[str] | None,
    without: str | None = None,
) -> PictureScores:
    """With no `people`, for a shortlist. The person `without` counts as not enrolled."""
    model = site_model(matcher.name, matcher.fingerprint)
    pool = [s for s in pool if model.pooled_curve.size and template_of(s, matcher).size]
    pool = pool if len(pool) > 1 else []
    people = _shortlist(catalogue, matcher, frames, pool) if people is None else people
    reference = catalogue.reference
    everyone = [person for person in dict.fromkeys([*reference, *people]) if person != without]
    is_reference, wanted = np.array([person in reference for person in everyone], bool), set(people)
    samples = [*frames, *(sample for sample in pool if sample not in frames)]
    found = _similarities(catalogue, matcher, samples, everyone)
    alone = model.scores(found.rows(list(range(len(frames)))), is_reference)
    each = [_by_person(everyone, scores, wanted) for scores in alone]
    if not pool:
        return PictureScores(each, {})
    vectors = np.array([template_of(sample, matcher) for sample in pool])
    weights = np.array([weight_of(sample.quality) for sample in pool])
    as_one = found.rows([*map(samples.index, pool)]).pooled(vectors, weights, model.typical)
    (pooled,) = model.scores(as_one, is_reference, pooled=True)
    return PictureScores(each, _by_person(everyone, pooled, wanted))


def surface_scores(
    catalogue: Catalogue, matcher: Matcher, sample: Sample, people: list[str] | None
) -> dict[str, float]:
    """Shape does not change with the camera or the light, so it needs no word from the site."""
    people = catalogue.gallery.samples.person_ids() if people is None else people
    probe = template_of(sample, matcher)
    theirs = catalogue.templates(matcher, people, sample.side)
    templates = [template for by_sample in theirs for template in by_sample.values()]
    samples = np.array([len(by_sample) for by_sample in theirs], int)
    if not (probe.size and templates):
        return {}
    (best,) = Similarities.of(matcher.compare(probe, templates)[None], samples).best
    scores = Calibration.load("surface")(best, samples.clip(1) ** SAMPLES_OVERLAP)
    return _by_person(people, np.where(samples > 0, scores, np.nan), set(people))
