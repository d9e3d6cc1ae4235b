"""How many strangers pass the default threshold, from one person enrolled to everyone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.accuracy.markdown import counted, percent, prose, table
from benchmarks.accuracy.study import MATCHERS, Study
from edge_ear.evaluation.bench import Bench
from edge_ear.evaluation.open_set import Identification, Tally, Visit, largest_gallery, visits
from edge_ear.evaluation.scores import Scores
from edge_ear.recognizer import Recognizer

SMALL_GALLERIES, LARGE_GALLERIES = 50, 10
SMALL_STRANGERS, SMALL_MEMBERS, LARGE_MEMBERS = 1500, 6, 20


@dataclass
class Claims:
    """What went wrong at `verify`: strangers accepted, and owners refused."""

    strangers: Tally = field(default_factory=Tally)
    owners: Tally = field(default_factory=Tally)

    def add(self, bench: Bench, ears: Recognizer, visit: Visit) -> None:
        """Those enrolled also claim to be each other."""
        bar = ears.threshold()
        for probe in visit.members + visit.strangers:
            sample = bench.samples.usable.get(probe.file)
            scores = ears.scores(sample) if sample else {}
            for claimed in visit.people:
                accepted = bool(sample) and scores[bench.names[claimed]] >= bar
                if claimed == probe.person:
                    self.owners.add(not accepted, probe.person)
                elif sample:
                    self.strangers.add(accepted, probe.person, claimed)

    @classmethod
    def of(cls, scores: Scores) -> "Claims":
        found = cls()
        for probe, row in zip(scores.probes, scores.matrix.tolist(), strict=True):
            for claimed, score in zip(scores.people, row, strict=True):
                if claimed == probe.person:
                    found.owners.add(score < scores.threshold, claimed)
                elif score > float("-inf"):
                    found.strangers.add(score >= scores.threshold, probe.person, claimed)
        return found


def alone(bench: Bench, matchers: Sequence[str]) -> dict[str, Claims]:
    """Each person as the only one enrolled, against every probe."""
    found, probes = {matcher: Claims() for matcher in matchers}, bench.samples.protocol.probes
    for visit in visits(bench, 1, len(bench.people), len(probes), len(probes)):
        for matcher, own in found.items():
            own.add(bench, bench.ears.using(matcher), visit)
    for probe in (probe for probe in probes if probe.person not in bench.people):
        for own in found.values():
            own.owners.add(True, probe.person)
    return found


@dataclass
class Attempts:
    """One matcher's errors on one protocol, by the size of the gallery."""

    one: Claims
    two: Claims = field(default_factory=Claims)
    among_two: Identification = field(default_factory=Identification)
    among_most: Identification = field(default_factory=Identification)


def attempts(study: Study, protocol: str) -> dict[str, Attempts]:
    def compute() -> dict[str, Attempts]:
        with study.bench(study.samples[protocol]) as bench:
            people, probes = len(bench.people), len(bench.samples.protocol.probes)
            found = {matcher: Attempts(one) for matcher, one in alone(bench, MATCHERS).items()}
            if people < 3:
                return found
            strangers = SMALL_STRANGERS // min(people, SMALL_GALLERIES)
            for visit in visits(bench, 2, SMALL_GALLERIES, SMALL_MEMBERS, strangers):
                for matcher, own in found.items():
                    own.two.add(bench, bench.ears.using(matcher), visit)
                    own.among_two.add(bench, bench.ears.using(matcher), visit)
            size = largest_gallery(people)
            for visit in visits(bench, size, LARGE_GALLERIES, LARGE_MEMBERS, probes):
                for matcher, own in found.items():
                    own.among_most.add(bench, bench.ears.using(matcher), visit)
        return found

    return study.cached(f"defaults-{protocol}", study.pipeline, compute)


def _cell(strangers: Tally, owners: Tally) -> str:
    return f"{counted(strangers)}; {percent(owners.estimate().value)}"


def section(study: Study) -> list[str]:
    rows = []
    for name in study.protocols:
        for matcher, own in attempts(study, name).items():
            verified = (own.one, own.two, Claims.of(study.scores(name)[matcher]))
            identified = (own.among_two, own.among_most)
            rows.append(
                [
                    *(f"`{name}`", f"`{matcher}`"),
                    *(_cell(claims.strangers, claims.owners) for claims in verified),
                    *(_cell(found.false_positives, found.false_negatives) for found in identified),
                ]
            )
    headings = ["`verify`, 1 enrolled", "`verify`, 2", "`verify`, all"]
    return [
        "## Strangers, by matcher and by the number enrolled",
        prose("""Each cell gives the strangers accepted at the default settings, then the owners
            refused in percent, from one photo. Look first at `ami` and `pointing04-small`, whose
            cameras calibration never saw, as it has not seen yours. A few hundred attempts cannot
            confirm a rate of 0.1%."""),
        prose(f"""The galleries are real ones: each person alone, up to {SMALL_GALLERIES} seeded
            pairs, and {LARGE_GALLERIES} that each leave out a different tenth of the people to be
            the strangers. Only strangers whose ear was usable are counted. A person who could not
            enrol counts as refused under "1 enrolled" and "all"."""),
        table(["Protocol", "Matcher", *headings, "`identify`, 2", "`identify`, nine tenths"], rows),
    ]
