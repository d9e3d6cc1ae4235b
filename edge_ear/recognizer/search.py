"""Searches that decide nothing: for an operator's candidates, and for an ear enrolled twice."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from edge_ear.recognizer.scorer import Enrolled, PictureScores, picture_scores, surface_scores
from edge_ear.recognizer.templates import CONDITIONS
from edge_ear.scoring.attempt import join_frames, threshold
from edge_ear.types import SIDES, Candidate, Sample

if TYPE_CHECKING:
    from edge_ear.recognizer.recognizer import Recognizer

STRANGERS_WITH_CANDIDATES = 0.06
WEAK_OWNERS, FURTHER_DOWN, FEWEST_OWN_SCORES = 0.1, 3.0, 20
"""Where the weakest tenth of owners fall short of the list, it goes this many times as far down.

Enrolment leaves out a record's poorest photos, so probes are weaker than those that it kept.
"""
LEAST_LISTED = 0.6  # a quarter of all strangers do as well
MOST_SEARCHED = 10  # of a stored person's samples, a side


def _ranked(recognizer: "Recognizer", scores: Mapping[str, float], least: float) -> list[Candidate]:
    passing = sorted((item for item in scores.items() if item[1] >= least), key=lambda i: -i[1])
    people = ((recognizer.gallery.people.get(person_id), score) for person_id, score in passing)
    return [Candidate(p.name, p.id, score, p.number) for p, score in people if p]


def candidates(recognizer: "Recognizer", frames: Sequence[Sample]) -> list[Candidate]:
    """Best first, down to the score that few strangers reach against anyone.

    Where enrolled samples show that owners often score less than that, as photos from over the
    years do, the list goes down as far as owners go.
    """
    scores = recognizer.examiner(frames).examine(frames, frames, None).scores()
    people = recognizer.gallery.samples.people_count()
    least = threshold(STRANGERS_WITH_CANDIDATES, len(frames), people)
    survey = recognizer.survey()
    if survey and len(survey.owners) >= FEWEST_OWN_SCORES:
        least += survey.excess
        short = max(least - float(np.quantile(survey.owners, WEAK_OWNERS)), 0)
        least = max(least - FURTHER_DOWN * short, LEAST_LISTED)
    return _ranked(recognizer, scores, least)


def stored_samples(recognizer: "Recognizer", person_id: str) -> list[Sample]:
    """Enough of a record to search with. Pictures are stood in for by their stored vectors."""
    embedder, gallery, samples = recognizer.likeness.embedder, recognizer.gallery, []
    for side in SIDES:
        theirs = Enrolled.of(recognizer.catalogue, embedder, [person_id], side)
        for vector, conditions in islice(zip(*theirs[:2], strict=True), MOST_SEARCHED):
            samples.append(Sample(side, 1.0))
            samples[-1].templates.update({embedder.name: vector, CONDITIONS.name: conditions})
    return samples or list(filter(None, map(gallery.samples.load, gallery.samples.ids(person_id))))


def duplicates(
    recognizer: "Recognizer", samples: Sequence[Sample], own_id: str | None, rate: float
) -> list[Candidate]:
    """Whose ear this already is, best first. `rate` is the chance of naming anyone wrongly."""
    catalogue, embedder = recognizer.catalogue, recognizer.likeness.embedder
    pictured = [s for s in samples if s.crop is not None or s.cloud is None]
    # A search of scans is slow, and one a side finds whoever enrolled with no picture.
    one_a_side = {sample.side: sample for sample in pictured if sample.cloud is not None}
    scans = [*one_a_side.values(), *(sample for sample in samples if sample not in pictured)]
    each, pooled = PictureScores([], {})
    if pictured:
        each, pooled = picture_scores(catalogue, embedder, pictured, pictured, None, own_id)
    each += [surface_scores(catalogue, recognizer.depth_matcher, scan, None) for scan in scans]
    if not each:
        return []
    scores = join_frames(
        each, [sample.quality for sample in [*pictured, *scans]], pooled, len(each)
    )
    scores.pop(own_id or "", None)
    people = recognizer.gallery.samples.people_count()
    return _ranked(recognizer, scores, threshold(rate, len(each), people))
