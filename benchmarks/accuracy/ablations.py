"""The classical matchers' alternatives, on raw similarities."""

from collections.abc import Mapping
from dataclasses import replace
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
from edge_ear.model_files import model_path
from edge_ear.recognizer.templates import template_of
from edge_ear.types import Sample
from edge_ear.vision.extractor import Extractor

ALIGNED_ON = ("london-terminal", "ami", "bu-cross-light")
ALIGNMENTS = {
    "mean_shape": "the mean shape in the cascade's box (no ASM)",
    "asm": "the ASM",
}


def _figures(samples: Samples, matcher: Matcher, usable: Mapping[str, Sample]) -> str:
    made = {file: (s.side, template_of(s, matcher)) for file, s in usable.items()}
    templates = {file: pair for file, pair in made.items() if pair[1].size}
    return eer_and_frr(raw_scores(samples.protocol, templates, matcher.compare))


def _row(study: Study, label: str, matcher: Matcher, shipped: bool) -> list[str]:
    cells = [_figures(samples, matcher, samples.usable) for samples in study.samples.values()]
    return [label + " (shipped)" * shipped, *cells]


def _kernel_files(study: Study) -> dict[str, Path]:
    return {k: study.kernels / f"gabor-{k}.npz" for k in gabor.KERNELS} if study.kernels else {}


def _variants(study: Study) -> list[list[str]]:
    rows = []
    for kernel, path in _kernel_files(study).items():
        with np.load(path) as model:
            matcher = gabor.Gabor(dict(model))
        matcher.template = matcher.unit_vector  # the shipped cohort is of another kernel
        matcher.name = path.stem  # its templates are not the shipped matcher's
        shipped = path.read_bytes() == model_path("gabor.npz").read_bytes()
        rows.append(_row(study, f"`gabor`, {kernel} kernel", matcher, shipped))
    alternatives = {
        **{f"`hull`, {name}": hull.HullMatcher(name) for name in hull.COMPARISONS},
        "`hull`, euclidean, six measures": hull.HullMatcher(measures=hull.ROTATION_MEASURES),
        **{f"`geometric`, {c}": geometric.GeometricMatcher(c) for c in geometric.CLASSIFIERS},
    }
    return rows + [
        _row(study, label, matcher, matcher == matchers.load(matcher.name))
        for label, matcher in alternatives.items()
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
    for name in names:
        samples = study.samples[name]
        for row, usable in zip(
            rows, [*_earlier_fits(samples).values(), samples.usable], strict=True
        ):
            row.append(_figures(samples, matchers.load("gabor"), usable))
    return rows


def section(study: Study) -> list[str]:
    key = study.pipeline + digest(list(_kernel_files(study).values()))
    names = [name for name in ALIGNED_ON if name in study.protocols]
    return [
        "## Alternatives",
        prose("""EER / FRR at 0.1% false matches, in percent. These use raw similarities, without
            the normalisation against other enrolled people, so the shipped rows differ from the
            first table. What ships was chosen on calibration people. Jaccard and Dice rank every
            pair alike."""),
        *([] if study.kernels else ["The kernels were not measured: that needs `--kernels`."]),
        table(
            ["Variant", *(f"`{name}`" for name in study.protocols)],
            study.cached("variants", key, lambda: _variants(study)),
        ),
        table(
            ["`gabor`, aligned by", *(f"`{name}`" for name in names)],
            study.cached("alignment", study.pipeline, lambda: _alignment(study, names)),
        ),
    ]
