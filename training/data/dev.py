"""Extract the ears of the dev protocols, on which every choice and calibration is made."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from edge_ear.evaluation.folders import protocol_of_folder
from edge_ear.evaluation.protocol import read_protocol
from edge_ear.evaluation.samples import acquire
from edge_ear.matchers.base import Matcher
from edge_ear.recognizer.inputs import Reader
from edge_ear.types import SIDES, Sample
from training.workspace import Workspace, parser_for

Entry = tuple[str, str, Sample]  # file, person, sample
Template = Callable[[Sample], np.ndarray]


@dataclass
class Protocol:
    """`enrolled` has each person's samples together. `refused` counts unusable probes."""

    name: str
    enrolled: list[Entry]
    probes: list[Entry]
    refused: int

    @property
    def source(self) -> str:
        return self.name.split(",")[0].split("-")[0]

    def similarities(self, matcher: Matcher, template: Template | None = None) -> np.ndarray:
        """Probes by enrolled samples; NaN across sides. `template` stands in for the matcher's."""
        template = template or matcher.template
        stored = [template(sample) for _, _, sample in self.enrolled]
        columns = {
            side: [n for n, e in enumerate(self.enrolled) if e[2].side == side and stored[n].size]
            for side in SIDES
        }
        raw = np.full((len(self.probes), len(stored)), np.nan, np.float32)
        for row, (_, _, sample) in zip(raw, self.probes, strict=True):
            probe, theirs = template(sample), columns[sample.side]
            if probe.size and theirs:
                row[theirs] = matcher.compare(probe, [stored[n] for n in theirs])
        return raw

    def people(self) -> tuple[np.ndarray, np.ndarray]:
        """The first column of each enrolled person, and for each probe which person is its own."""
        names, starts = np.unique([person for _, person, _ in self.enrolled], return_index=True)
        return starts, np.array([person for _, person, _ in self.probes])[:, None] == names


def equal_error(protocol: Protocol, raw: np.ndarray) -> float:
    starts, own = protocol.people()
    best = np.fmax.reduceat(raw, starts, axis=1)
    genuine = np.sort(np.nan_to_num(best[own], nan=-np.inf))
    strangers = np.sort(best[~own & np.isfinite(best)])
    accepted = 1 - np.searchsorted(strangers, genuine) / len(strangers)
    return float(np.maximum(accepted, np.arange(len(genuine)) / len(genuine)).min())


def protocols(work: Workspace) -> list[Protocol]:
    return [Protocol(**fields) for fields in work.load("dev")]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("protocols", type=Path, nargs="+", help="as `edge-ear evaluate` takes them")
    parser.add_argument("--images", type=Path, help="where the paths in CSV files start")
    args = parser.parse_args()
    reader, extracted = Reader(), []
    for path in args.protocols:
        protocol = protocol_of_folder(path) if path.is_dir() else read_protocol(path, args.images)
        enrolled, probes = (
            [
                (entry.file, entry.person, sample)
                for entry in sorted(entries, key=lambda entry: entry.person)
                if isinstance(sample := acquire(reader, entry), Sample)
            ]
            for entries in (protocol.enrolment, protocol.probes)
        )
        enrolled = [entry for entry in enrolled if not entry[2].flaw]
        refused = len(protocol.probes) - len(probes)
        extracted.append(vars(Protocol(path.stem, enrolled, probes, refused)))
        print(f"{path.stem}: {refused} of {len(protocol.probes)} probes refused")
    args.work.save("dev", extracted)
