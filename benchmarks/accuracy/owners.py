"""How often owners are turned away with everyone enrolled: by photo, by attempt, as candidates."""

import csv
from collections import defaultdict
from dataclasses import dataclass, field

from benchmarks.accuracy.markdown import counted, prose, table
from benchmarks.accuracy.study import Study
from edge_ear.evaluation.bench import Bench
from edge_ear.evaluation.open_set import Tally, largest_gallery, visits
from edge_ear.types import Sample

LARGE_SITE = 1000
CANDIDATES = 3
GALLERIES = 10


@dataclass
class Outcomes:
    """Each tally counts what went wrong."""

    verify: Tally = field(default_factory=Tally)
    identify: Tally = field(default_factory=Tally)
    photo_at_large_site: Tally = field(default_factory=Tally)
    attempt: Tally = field(default_factory=Tally)
    attempt_at_large_site: Tally = field(default_factory=Tally)
    strangers_attempt: Tally = field(default_factory=Tally)
    not_listed: Tally = field(default_factory=Tally)
    stranger_given_a_list: Tally = field(default_factory=Tally)


def _verified(bench: Bench, person: str, samples: list[Sample]) -> tuple[bool, bool]:
    """Whether they pass as they are, and whether they would among `LARGE_SITE` people."""
    if not samples or person not in bench.people:
        return False, False
    result = bench.ears.verify(bench.names[person], samples, log=False)
    bar = bench.ears.threshold(result.frames, LARGE_SITE)
    return result.accepted, result.accepted and result.score >= bar


def _by_photo(bench: Bench, found: Outcomes) -> None:
    for probe in bench.samples.protocol.probes:
        sample, name = bench.samples.usable.get(probe.file), bench.names[probe.person]
        passed, among_many = _verified(bench, probe.person, [sample] if sample else [])
        named = sample and bench.ears.identify(sample, log=False).person
        listed = bench.ears.candidates(sample, CANDIDATES) if sample else []
        found.verify.add(not passed, probe.person)
        found.photo_at_large_site.add(not among_many, probe.person)
        found.identify.add(named != name, probe.person)
        found.not_listed.add(all(each.person != name for each in listed), probe.person)


def _by_attempt(bench: Bench, sides: dict[str, str], found: Outcomes) -> None:
    attempts = defaultdict(list)
    for probe in bench.samples.protocol.probes:
        attempts[probe.person, sides[probe.file]].append(bench.samples.usable.get(probe.file))
    for (person, _), tried in attempts.items():
        samples = [sample for sample in tried if sample]
        passed, among_many = _verified(bench, person, samples)
        found.attempt.add(not passed, person)
        found.attempt_at_large_site.add(not among_many, person)
        for claimed in bench.people if samples else ():
            if claimed != person:
                found.strangers_attempt.add(_verified(bench, claimed, samples)[0], person, claimed)


def _strangers_lists(bench: Bench, found: Outcomes) -> None:
    size, everyone = largest_gallery(len(bench.people)), len(bench.samples.protocol.probes)
    for visit in visits(bench, size, GALLERIES, 0, everyone):
        for probe in visit.strangers:
            listed = bench.ears.candidates(bench.samples.usable[probe.file], CANDIDATES)
            found.stranger_given_a_list.add(bool(listed), probe.person)


def outcomes(study: Study, protocol: str) -> Outcomes:
    def compute() -> Outcomes:
        with (study.data / "images.csv").open() as file:
            sides = {row["file"]: row["side"] for row in csv.DictReader(file)}
        found = Outcomes()
        with study.bench(study.samples[protocol]) as bench:
            _by_photo(bench, found)
            _by_attempt(bench, sides, found)
            _strangers_lists(bench, found)
        return found

    return study.cached(f"owners-{protocol}", study.pipeline, compute)


def section(study: Study) -> list[str]:
    attempts, candidates = [], []
    for name in study.protocols:
        own = outcomes(study, name)
        refused = (own.attempt, own.attempt_at_large_site, own.photo_at_large_site)
        rates = (tally.estimate().percent() for tally in refused)
        attempts.append(
            [f"`{name}`", len(own.attempt.wrong), counted(own.strangers_attempt), *rates]
        )
        wrong = (own.not_listed, own.stranger_given_a_list)
        candidates.append([f"`{name}`", *(tally.estimate().percent() for tally in wrong)])
    among = f"among {LARGE_SITE:,}"
    return [
        "## Several photos, and a large site",
        prose(f"""An attempt here is all of a person's probes of one side, given to `verify`
            together. `identify` needs a higher score the more people are enrolled. The last two
            columns count the owners whose score would be too low {among} people. No gallery of
            that many real people was tried."""),
        table(
            [
                *("Protocol", "Attempts", "Strangers accepted", "Owners refused"),
                *(f"Attempts too low {among}", f"Single photos too low {among}"),
            ],
            attempts,
        ),
        "## Candidates",
        prose(f"""`identify --candidates {CANDIDATES}` lists likely people for an operator to check,
            from one photo. Owners meet a gallery of everyone. Strangers meet {GALLERIES} galleries
            that each leave out a different tenth of the people."""),
        table(["Protocol", "Owner not on the list", "Stranger given a list"], candidates),
    ]
