"""Whether a stranger gains by wearing what the owner wears, or by standing in the same light."""

import subprocess
import sys
from pathlib import Path

from benchmarks.accuracy import things
from benchmarks.accuracy.defaults import Claims, alone
from benchmarks.accuracy.markdown import counted, prose, table
from benchmarks.accuracy.study import Study, digest
from edge_ear.capture.images import read_grey
from edge_ear.errors import NoUsableEar
from edge_ear.evaluation.samples import Samples
from edge_ear.recognizer.inputs import Reader

DRAWN_ON = ("ami", "london-terminal")


def _wearing(samples: Samples, thing: things.Thing) -> Samples:
    """A photo whose ear was not found stays as it is, since nothing says where to draw."""
    reader, outcomes = Reader(), dict(samples.outcomes)
    for entry in samples.protocol.entries:
        if clean := samples.usable.get(entry.file):
            try:
                outcomes[entry.file] = reader.extract(
                    thing(read_grey(entry.path), clean.ear.landmarks)
                )
            except NoUsableEar as failure:
                outcomes[entry.file] = failure.reason
    return Samples(samples.protocol, outcomes)


def claims(study: Study) -> dict[tuple[str, str], tuple[int, Claims]]:
    """By thing and protocol: how many could enrol, and what came of claiming to be them."""

    def compute() -> dict[tuple[str, str], tuple[int, Claims]]:
        found = {}
        for label, thing in things.THINGS.items():
            for name in (name for name in DRAWN_ON if name in study.protocols):
                with study.bench(_wearing(study.samples[name], thing)) as bench:
                    found[label, name] = len(bench.people), alone(bench, ["auto"])["auto"]
        return found

    return study.cached("shared", study.pipeline + digest([Path(things.__file__)]), compute)


def _more_kinds(study: Study) -> str:
    def compute() -> str:
        options = ["--data", study.data, "--images", study.images, "--styles", "2"]
        command = [sys.executable, "-m", "benchmarks.lookalikes", *options, *["--dev"] * study.dev]
        return subprocess.check_output(command, text=True).strip()

    return study.cached("lookalikes", study.pipeline, compute)


def section(study: Study) -> list[str]:
    rows = [
        [
            *(label, f"`{name}`", counted(own.strangers)),
            f"{enrolled} of {len(study.protocols[name].people)}",
            own.owners.estimate().percent(),
        ]
        for (label, name), (enrolled, own) in claims(study).items()
    ]
    return [
        "## When owner and stranger share something",
        prose("""The same thing is drawn on every photo, and each person is enrolled alone, which is
            a stranger's best chance. Everyone else then claims to be them. An owner who could not
            enrol counts as refused. These are drawings, not real hearing aids or earrings, and
            training saw other drawings of the same kinds."""),
        table(["Shared", "Protocol", "Strangers accepted", "Enrolled", "Owners refused"], rows),
        prose("""`benchmarks/lookalikes.py` tries more kinds in the same way, on one left profile of
            each `london` person. Most are drawn by the code that training used, so they are easier,
            except those marked as never trained on."""),
        _more_kinds(study),
    ]
