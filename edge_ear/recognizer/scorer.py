"""The scores of one sample against enrolled people."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.base import Matcher
from edge_ear.matchers.vectors import VectorMatcher
from edge_ear.recognizer.catalogue import Catalogue
from edge_ear.recognizer.templates import template_of
from edge_ear.scoring.calibration import SAMPLES_OVERLAP, Calibration
from edge_ear.scoring.recipes import RECIPES
from edge_ear.scoring.site import Similarities, agreement_of, site_model
from edge_ear.types import Sample

SHORTLIST = 8


class _Compared(NamedTuple):
    """A probe with every sample of its side that some people have."""

    raw: np.ndarray
    samples: np.ndarray  # how many each person has
    templates: list[np.ndarray]


def _compare(
    catalogue: Catalogue, matcher: Matcher, sample: Sample, people: list[str]
) -> _Compared:
    probe = template_of(sample, matcher)
    theirs = catalogue.templates(matcher, people, sample.side) if probe.size else [[]] * len(people)
    templates = list(chain.from_iterable(theirs))
    raw = matcher.compare(probe, templates) if templates else np.empty(0)
    return _Compared(raw, np.array([len(own) for own in theirs], int), templates)


def image_scores(
    catalogue: Catalogue, name: str, sample: Sample, people: list[str] | None
) -> dict[str, float]:
    """By person id, for those who can be compared. With no `people`, for a shortlist."""
    parts = [(matchers.load(part), weight) for part, weight in RECIPES[name].items()]
    first = parts[0][0]
    if not template_of(sample, first).size:
        return {}
    if people is None and isinstance(first, VectorMatcher):
        people = catalogue.nearest(first, template_of(sample, first), sample.side, SHORTLIST)
    elif people is None:
        people = catalogue.gallery.person_ids()
    reference = catalogue.reference
    everyone = list(dict.fromkeys([*reference, *people]))
    found = [_compare(catalogue, matcher, sample, everyone) for matcher, _ in parts]
    samples = found[0].samples
    # A person whose templates do not line up was changed a moment ago, by another process.
    whole = (samples > 0) & np.all([each.samples == samples for each in found], axis=0)
    if not whole.any():
        return {}
    raw = np.sum(
        [
            weight * each.raw[np.repeat(whole, each.samples)]
            for (_, weight), each in zip(parts, found, strict=True)
        ],
        axis=0,
    )
    places = np.flatnonzero(whole)
    agreement: np.ndarray | float = 1.0
    if isinstance(first, VectorMatcher):
        vectors = np.asarray(found[0].templates)[np.repeat(whole, samples)]
        agreement = agreement_of(vectors, samples[whole])
    similarities = Similarities.of(raw, samples[whole], places < len(reference))
    scores = site_model(name).scores(similarities, agreement)
    wanted = set(people)
    named = zip((everyone[place] for place in places), scores.tolist(), strict=True)
    return {person: score for person, score in named if person in wanted}


def surface_scores(
    catalogue: Catalogue, matcher: Matcher, sample: Sample, people: list[str] | None
) -> dict[str, float]:
    """Shape does not change with the camera or the light, so it needs no word from the site."""
    people = catalogue.gallery.person_ids() if people is None else people
    raw, samples, _ = _compare(catalogue, matcher, sample, people)
    if not len(raw):
        return {}
    places = np.flatnonzero(samples)
    found = Similarities.of(raw, samples[places], np.zeros(len(places), bool))
    scores = Calibration.load("surface")(found.best, found.samples**SAMPLES_OVERLAP)
    return dict(zip((people[place] for place in places), scores.tolist(), strict=True))
