"""The classical matchers' alternatives, on raw similarities."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.accuracy.markdown import prose, table
from benchmarks.accuracy.raw import eer_and_frr, raw_scores
from benchmarks.accuracy.study import Study, digest
from edge_ear import matchers
from edge_ear.capture.images import image_size, read_grey
from edge_ear.evaluation.samples import Samples
from edge_ear.matchers import gabor, geometric, hull
from edge_ear.matchers.base import Matcher
from edge_ear.types import Sample
from edge_ear.vision.extractor import Extractor

ALIGNED_ON = ("london-terminal", "ami", "bu-cross-light")
ALIGNMENTS = {
    "mean_shape": "the mean shape in the cascade's box (no ASM)",
    "asm": "the ASM",
}


Template = Callable[[Sample], np.ndarray]


def _figures(
    samples: Samples, matcher: Matcher, template: Template, usable: Mapping[str, Sample]
) -> str:
    made = {file: (sample.side, template(sample)) for file, sample in usable.items()}
    templates = {file: pair for file, pair in made.items() if pair[1].size}
    return eer_and_frr(raw_scores(samples.protocol, templates, matcher.compare))


def _kernel_files(study: Study) -> dict[str, Path]:
    return {k: study.kernels / f"gabor-{k}.npz" for k in gabor.KERNELS} if study.kernels else {}


def _variants(study: Study) -> list[list[str]]:
    variants: dict[str, tuple[Matcher, Template]] = {}
    for kernel, path in _kernel_files(study).items():
        with np.load(path) as model:
            matcher = gabor.Gabor(dict(model))
        variants[f"`gabor`, {kernel} kernel"] = matcher, matcher.unit_vector
    of_hull = cache(hull.HullMatcher().template)
    for name in hull.COMPARISONS:
        variants[f"`hull`, {name}"] = hull.HullMatcher(name), of_hull
    six = hull.HullMatcher("cosine", hull.ROTATION_MEASURES)
    variants["`hull`, cosine, six of the paper's measures"] = six, six.template
    of_geometric = cache(geometric.GeometricMatcher().template)
    for name in geometric.CLASSIFIERS:
        variants[f"`geometric`, {name}"] = geometric.GeometricMatcher(name), of_geometric
    return [
        [label, *(_figures(each, *variant, each.usable) for each in study.samples.values())]
        for label, variant in variants.items()
    ]


def _earlier_fits(samples: Samples) -> dict[str, dict[str, Sample]]:
    """For each earlier stage of alignment, the samples that stopping there would give."""
    extractor, found = Extractor(finder="cascade"), {stage: {} for stage in ALIGNMENTS}
    for entry in samples.protocol.entries:
        if entry.file in samples.usable:
            grey = read_grey(entry.path, 4 if min(image_size(entry.path)) > 2000 else 1)
            steps = extractor.find(grey).foremost
            for stage in ALIGNMENTS if steps else ():
                rough = replace(steps.ear, landmarks=getattr(steps, stage))
                found[stage][entry.file] = extractor.sample(grey, rough)
    return found


def _alignment(study: Study, names: list[str]) -> list[list[str]]:
    rows = [[label] for label in (*ALIGNMENTS.values(), "the networks (shipped)")]
    matcher = matchers.load("gabor")
    for name in names:
        samples = study.samples[name]
        for row, usable in zip(
            rows, [*_earlier_fits(samples).values(), samples.usable], strict=True
        ):
            row.append(_figures(samples, matcher, matcher.template, usable))
    return rows


def section(study: Study) -> list[str]:
    key = study.pipeline + digest(list(_kernel_files(study).values()))
    names = [name for name in ALIGNED_ON if name in study.protocols]
    return [
        "## Alternatives",
        prose("""EER / FRR at 0.1% false matches, in percent, for the papers' other ways to compare
            and for rougher alignments. These use raw similarities, without the rest of scoring, so
            compare the rows only with each other. Jaccard and Dice rank every pair alike."""),
        table(
            ["Variant", *(f"`{name}`" for name in study.protocols)],
            study.cached("variants", key, lambda: _variants(study)),
        ),
        table(
            ["`gabor`, aligned by", *(f"`{name}`" for name in names)],
            study.cached("alignment", study.pipeline, lambda: _alignment(study, names)),
        ),
    ]
