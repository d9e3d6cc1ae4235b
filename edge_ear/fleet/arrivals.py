"""Templates for ears that come from another device, made before any lock is taken.

Otherwise the next person at the door would wait while everyone new was worked through.
"""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from edge_ear.fleet.edits import readable_copy
from edge_ear.gallery import Copy, Gallery
from edge_ear.gallery.arrays import pack_template, unpack_template

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

Offered = Mapping[str, list[list[str]]]
"""By a sample's digest: each template's matcher, its model's fingerprint, and its bytes."""


def only_new_samples(gallery: Gallery, copy: Copy) -> Copy:
    """Without those that the gallery has, or has deleted."""
    if not copy.samples or (ours := readable_copy(gallery, copy.id)) is None:
        return copy
    facts, here = ours.record.facts.joined(copy.record.facts), {s.digest for s in ours.samples}
    new = (s for s in copy.samples if s.digest not in here and facts.value(f"sample/{s.digest}"))
    return replace(copy, samples=tuple(new))


def prepared(recognizer: "Recognizer", copy: Copy, offered: Offered | None = None) -> Copy:
    """Raises BadInput for a sample that is no sample."""
    samples = []
    for sample in copy.samples:
        given = offered.get(sample.digest, ()) if offered else ()
        templates = {(name, model): unpack_template(b64decode(data)) for name, model, data in given}
        samples.append(recognizer.with_templates(sample._replace(templates=templates)))
    return replace(copy, samples=tuple(samples))


def templates_to_offer(gallery: Gallery, recognizer: "Recognizer", copy: Copy) -> Offered:
    offered: dict[str, list[list[str]]] = {sample.digest: [] for sample in copy.samples}
    if not offered:
        return offered
    digests = {n: sample.digest for n, sample in gallery.samples.of(copy.id).items() if sample}
    for name, model in recognizer.fingerprints.items():
        for row in gallery.samples.templates(name, model, [copy.id]):
            if row.template is not None and digests.get(row.sample_id) in offered:
                data = b64encode(pack_template(row.template)).decode()
                offered[digests[row.sample_id]].append([name, model, data])
    return offered
