"""A sheet that shows every stage for one input, and for two, why they match or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from edge_ear.errors import NoUsableEar
from edge_ear.evaluation import stage_panels
from edge_ear.evaluation.bench import temporary_recognizer
from edge_ear.evaluation.drawing import GREEN, ORANGE, Panel, portrait, sheet
from edge_ear.matchers import sift
from edge_ear.recognizer.inputs import Reader
from edge_ear.settings import Settings
from edge_ear.settings.recognition import MATCHERS
from edge_ear.types import Result, Sample
from edge_ear.vision.depth import DEPTH_HINTS, depth_problem

_WORTH_DRAWING = 0.004  # a keypoint pair's support


@dataclass(frozen=True, eq=False)
class Explanation:
    """`problem` is why an input cannot be matched. `results` has the chosen matcher's first."""

    picture: Image.Image
    lines: list[str]
    problem: NoUsableEar | None
    results: list[Result]


def _verdict(result: Result) -> str:
    if result.reason == "no_template":
        return f"{result.matcher}: nothing to compare"
    odds = 10 ** min(result.score, 12)
    strangers = "most strangers do" if odds < 2 else f"about 1 stranger in {odds:,.0f} does"
    return (
        f"{result.matcher}: {result.reason.replace('_', ' ')}. Score {result.score:.2f}, "
        f"{result.threshold:.2f} needed: {strangers} as well"
    )


def _results(first: Sample, second: Sample, chosen: str | None, settings: Settings) -> list[Result]:
    """The second is verified against a gallery that holds only the first."""
    with temporary_recognizer(chosen, settings) as ears:
        ears.enroll("first", [first])
        names = dict.fromkeys([ears.matcher, *MATCHERS])
        results = [ears.using(name).verify("first", second, log=False) for name in names]
    return results[:1] + [result for result in results[1:] if result.reason != "no_template"]


def _keypoint_pairs(first: Sample, second: Sample, views: list[np.ndarray]) -> list[Panel]:
    enrolled, probe = (sift.SiftMatcher().template(sample) for sample in (first, second))
    if not (enrolled.size and probe.size):
        return []
    (partners,), (support,) = sift.pair_up(probe, [enrolled])
    strong = support > _WORTH_DRAWING
    places = probe[:, :2] + np.array([sift.VIEW.size[0], 0])
    caption = f"sift: {strong.sum()} of {len(probe)} keypoints pair up and agree"
    panel = Panel(caption, np.hstack(views)).dots(places[~strong], ORANGE)
    for pair in np.stack([partners, places], axis=1)[strong]:
        panel.line(pair, GREEN).dots(pair, GREEN)
    return [panel]


def _side_by_side(first: Sample, second: Sample) -> list[Panel]:
    panels = [Panel("first", portrait(first)), Panel("second", portrait(second))]
    views = [
        sift.prepared(sample.crop, sample.landmarks)
        for sample in (first, second)
        if sample.crop is not None and sample.landmarks is not None
    ]
    if len(views) == 2:
        overlay = cv2.merge([views[0], views[1], views[0]])
        overlay[sift.mask() == 0] = 255
        panels.append(Panel("overlaid: grey where they agree", overlay))
        panels += _keypoint_pairs(first, second, views)
    return panels


def _read(reader: Reader, path: Path, to_enrol: bool) -> tuple[Sample, str]:
    """Only a picture that is to be enrolled is held to enrolment's stricter limits."""
    sample = reader.extract(path)
    if sample.cloud is not None and (problem := depth_problem(sample.cloud)):
        raise NoUsableEar(problem, DEPTH_HINTS[problem])
    text = f"{sample.side} ear, quality {sample.quality:.2f}"
    if not sample.flaw:
        return sample, text
    text += f". It can be checked, but not enrolled: {NoUsableEar(sample.flaw)}"
    if to_enrol:
        raise NoUsableEar(sample.flaw, f"{text}. Or give it as the second file")
    return sample, text


def explain(paths: Sequence[Path], matcher: str | None, settings: Settings) -> Explanation:
    samples, problems, sections = [], [], []
    reader = Reader.of(settings.recognition)
    for position, path in enumerate(paths, 1):
        try:
            sample, found = _read(reader, path, to_enrol=position < len(paths))
            samples.append(sample)
            text = f"{path.name}: {found}"
        except NoUsableEar as problem:
            problems.append(problem)
            text = f"{path.name}: {problem}"
        sections.append((text, stage_panels.of_file(path, reader.extractor)))
    results = []
    if len(samples) == 2:
        results = _results(samples[0], samples[1], matcher, settings)
        lines = [_verdict(result) for result in results]
        if samples[0].side != samples[1].side:
            lines.insert(0, "A left ear is never compared with a right one.")
        sections.insert(0, ("\n".join(lines), _side_by_side(*samples)))
    lines = [text for text, _ in sections]
    return Explanation(sheet(sections), lines, next(iter(problems), None), results)
