"""Whether a record stays one person's, and whether a person who is enrolled twice is noticed."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.pictures import parser_for
from edge_ear import EnrolmentRefused, NoUsableEar, Recognizer, Sample
from edge_ear.evaluation.protocol import read_protocol
from edge_ear.types import SIDES

STRANGERS_EACH = 10
Ears = dict[str, list[Sample]]  # by person


@contextmanager
def empty_gallery() -> Iterator[Recognizer]:
    with TemporaryDirectory() as folder, Recognizer.open(folder) as recognizer:
        yield recognizer


def ears_of(args: argparse.Namespace, name: str) -> tuple[Ears, Ears]:
    """A protocol's enrolment and its probes, as far as they are fit to enrol."""
    path = Path(args.data, "protocols", "dev" * args.dev, f"{name}.csv")
    protocol, both = read_protocol(path, args.images), (defaultdict(list), defaultdict(list))
    with empty_gallery() as recognizer:
        for ears, entries in zip(both, (protocol.enrolment, protocol.probes), strict=True):
            for entry in entries:
                with suppress(NoUsableEar):
                    sample = recognizer.extract(entry.path)
                    ears[entry.person] += [] if sample.flaw else [sample]
    return both


def share(passed: list[bool]) -> str:
    return f"{sum(passed) / len(passed):.1%} of {len(passed)}" if passed else ""


def goes_in(recognizer: Recognizer, record: list[Sample], added: list[Sample]) -> bool:
    """Into an empty gallery, so that only the record itself can object."""
    if record:
        recognizer.enroll("someone", record, override=True)
    try:
        return not recognizer.enroll("someone", added).skipped
    except EnrolmentRefused:
        return False
    finally:
        for name in recognizer.people():
            recognizer.remove(name)


def additions(first: Ears, later: Ears) -> str:
    """To a record of one ear: a later photo of it, one of the other ear, and both in one call."""

    def of(ears: Ears, person: str, side: str) -> list[Sample]:
        return [sample for sample in ears[person] if sample.side == side]

    has_left = any(of(first, person, "left") for person in first)
    same, other_side = SIDES if has_left else SIDES[::-1]
    people, cells = [person for person in first if of(first, person, same)], []
    with empty_gallery() as recognizer:
        for side, at_once in ((same, False), (other_side, False), (other_side, True)):
            passed: dict[bool, list[bool]] = {True: [], False: []}
            for place, owner in enumerate(people):
                for other in (people * 2)[place : place + min(1 + STRANGERS_EACH, len(people))]:
                    record, added = of(first, owner, same), of(later, other, side)[-1:]
                    if added:
                        calls = ([], record[-1:] + added) if at_once else (record, added)
                        passed[other == owner].append(goes_in(recognizer, *calls))
            cells += [share(passed[True]), share(passed[False])]
    return " | ".join(cells)


def doubles(first: Ears, later: Ears) -> str:
    """Each arrival is searched for among everyone else, and then also with their first record."""
    distinct, found = [], []
    with empty_gallery() as recognizer:
        ids = {p: recognizer.enroll(p, s, override=True).person_id for p, s in first.items() if s}
        for person, person_id in ids.items():
            distinct.append(bool(recognizer.duplicates(person_id=person_id)))
            if later[person]:
                named = recognizer.duplicates(later[person][:10])
                found.append(person_id in [one.person_id for one in named])
    return f"{share(found)} | {share(distinct)}"


def main() -> None:
    args = parser_for(__doc__).parse_args()
    names = ["london-terminal", *["ami"] * (not args.dev), "bu-cross-light", "earvn-wild"]
    ears = {name: ears_of(args, name) for name in names}
    kinds = ("Same ear", "Other ear", "Both in one call")
    print(
        "| Protocol |", *(f"{kind}, {who} |" for kind in kinds for who in ("own", "a stranger's"))
    )
    for name, both in ears.items():
        print(f"| `{name}` | {additions(*both)} |")
    print("\n| Protocol | Double enrolments found | Distinct people flagged |")
    for name, both in ears.items():
        print(f"| `{name}` | {doubles(*both)} |")


if __name__ == "__main__":
    main()
