"""The costly part of an evaluation, done once for each file and on several threads."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.evaluation.protocol import Entry, Protocol
from edge_ear.recognizer.inputs import Reader
from edge_ear.types import Sample

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Workers:
    """`progress` wraps the results as they arrive. It is also given their unit and number."""

    jobs: int = 1
    progress: Callable[[Iterable[Any], str, int], Iterable[Any]] = lambda items, *_: items

    def map(self, work: Callable[[T], R], items: Sequence[T], unit: str) -> list[R]:
        pool = ThreadPoolExecutor(self.jobs)
        try:
            return list(self.progress(pool.map(work, items), unit, len(items)))
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the queue


@dataclass(frozen=True, eq=False)
class Samples:
    """For each file of the protocol, its sample or else the reason why it has none."""

    protocol: Protocol
    outcomes: dict[str, Sample | str]

    @cached_property
    def usable(self) -> dict[str, Sample]:
        return {file: found for file, found in self.outcomes.items() if isinstance(found, Sample)}

    @cached_property
    def failures(self) -> dict[str, str]:
        """With the files that could have been checked, but are not fit to enrol."""
        failed = {file: found for file, found in self.outcomes.items() if isinstance(found, str)}
        to_enrol = {e.file for e in self.protocol.enrolment} - {
            e.file for e in self.protocol.probes
        }
        return failed | {f: s.flaw for f, s in self.usable.items() if s.flaw and f in to_enrol}

    @cached_property
    def enrolment(self) -> dict[str, list[Sample]]:
        """Only the people who have something to enrol with."""
        people: dict[str, list[Sample]] = {}
        for entry in self.protocol.enrolment:
            if entry.file in self.usable:
                people.setdefault(entry.person, []).append(self.usable[entry.file])
        return people

    @cached_property
    def of_other_ear(self) -> list[str]:
        """The probes that cannot match, since only their person's other ear is listed to enrol."""
        listed = {person: {s.side for s in theirs} for person, theirs in self.enrolment.items()}
        unseen = {e.person for e in self.protocol.enrolment if e.file not in self.usable}
        known = listed.keys() - unseen
        return [
            probe.file
            for probe in self.protocol.probes
            if probe.file in self.usable
            and probe.person in known
            and self.usable[probe.file].side not in listed[probe.person]
        ]


def acquire(reader: Reader, entry: Entry) -> Sample | str:
    try:
        return reader.extract(entry.path, entry.side)
    except NoUsableEar as failure:
        return failure.reason
    except BadInput:
        return "unreadable"


def acquire_all(reader: Reader, protocol: Protocol, workers: Workers) -> Samples:
    found = workers.map(lambda entry: acquire(reader, entry), protocol.entries, "file")
    outcomes = dict(zip((entry.file for entry in protocol.entries), found, strict=True))
    sides = {file: sample.side for file, sample in Samples(protocol, outcomes).usable.items()}
    return Samples(protocol.knowing(sides), outcomes)
