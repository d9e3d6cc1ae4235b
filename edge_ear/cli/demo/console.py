"""What `edge-ear demo` plays: simulated visitors, past the real terminal and a mock relay."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from edge_ear.capture.source import Playback
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.output import Output
from edge_ear.events import Event, Kind, describe
from edge_ear.recognizer import Recognizer
from edge_ear.settings import Settings
from edge_ear.settings.access import AccessSettings
from edge_ear.settings.depth import DepthSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.simulator import SimulatedPerson, empty_scene, printed
from edge_ear.terminal import Terminal
from edge_ear.types import Frame

STAFF = {f"sim-{n}": SimulatedPerson(seed) for n, seed in enumerate((1, 2, 7), 1)}
STRANGER = SimulatedPerson(9)
ENROLMENT_SHOTS = 5
VISIT_SECONDS, VISIT_FRAMES, FRAME_SECONDS = 5.0, 8, 0.1


@dataclass(frozen=True)
class Visit:
    """Someone who walks up, and whom the door should take them for."""

    story: str
    person: SimulatedPerson
    admit_as: str | None
    on_paper: bool = False


def visits(depth: bool) -> list[Visit]:
    plan = [Visit(f"{name} walks up", person, name) for name, person in STAFF.items()]
    plan.insert(2, Visit("A stranger walks up", STRANGER, None))
    if depth:
        name, person = next(iter(STAFF.items()))
        plan.append(Visit(f"Someone holds up a life-size photo of {name}", person, None, True))
    return plan


def footage(plan: Sequence[Visit], depth: bool) -> Iterator[Frame]:
    """Each visitor in a pose and light that enrolment never saw, then the empty doorway."""
    for number, visit in enumerate(plan):
        start = number * VISIT_SECONDS
        for moment in range(VISIT_FRAMES):
            frame = visit.person.frame(ENROLMENT_SHOTS + number, depth=depth, moment=moment)
            frame = printed(frame) if visit.on_paper else frame
            yield replace(frame, time=start + moment * FRAME_SECONDS)
        for second in range(1, int(VISIT_SECONDS)):
            yield replace(empty_scene(number * 10 + second, depth=depth), time=start + second)


def demo_settings(own: Settings, depth: bool, matcher: str | None) -> Settings:
    """Only the user's choices about recognition carry over: never their pins, readers or broker."""
    return Settings(
        recognition=replace(own.recognition, matcher=matcher or own.recognition.matcher),
        door=DoorSettings(relay_pin=17, unlock_seconds=2),
        access=AccessSettings(mode="ear"),
        depth=DepthSettings(mode="required" if depth else "off"),
    )


def enrol_staff(ears: Recognizer, out: Output, depth: bool) -> None:
    for name, person in STAFF.items():
        done = ears.enroll(name, [person.frame(n, depth=depth) for n in range(ENROLMENT_SHOTS)])
        record = {"event": Kind.ENROLLED, "person": name, "added": done.added, "simulated": True}
        out.emit(record, f"Enrolled {name} from {done.added} pictures")


class _Narrator:
    """Tells each event under the visit that caused it, and keeps who was let in."""

    def __init__(self, plan: Sequence[Visit], out: Output, stop: Callable[[], None]) -> None:
        self.plan, self.out, self.stop = plan, out, stop
        self.unheard: OSError | None = None
        self.admitted: list[set[str]] = [set() for _ in plan]
        self.decided: set[int] = set()

    def __call__(self, event: Event) -> None:
        try:
            self._tell(event)
        except OSError as error:  # as after `| head`. Raised on this thread, nobody would see it
            self.unheard = error
            self.stop()

    def _tell(self, event: Event) -> None:
        if event.event in (Kind.STARTED, Kind.STOPPED):
            return
        record = event.as_dict()
        if event.event in (Kind.GRANTED, Kind.DENIED):
            number = int(record["at"] // VISIT_SECONDS)
            if number not in self.decided:
                self.out.say(f"\n{self.plan[number].story}")
            self.decided.add(number)
            if event.event == Kind.GRANTED:
                self.admitted[number].add(record["person"])
        # The relay's events carry the wall clock, which means nothing beside the footage's.
        relay = event.event in (Kind.UNLOCKED, Kind.LOCKED)
        line = f"{'':10}mock relay {event.event}" if relay else describe(event)
        self.out.emit(record | {"simulated": True}, line)

    def right(self) -> int:
        return sum(
            self.admitted[number] == {self.plan[number].admit_as} - {None}
            for number in self.decided
        )


def demonstrate(cli: Invocation, depth: bool, matcher: str | None) -> bool:
    """Whether every decision was right."""
    out, plan = cli.out, visits(depth)
    settings = demo_settings(cli.settings, depth, matcher)
    out.say("These people are simulated and the relay is a mock. The rest is the real terminal.")
    out.say("A score of 3 means that 1 stranger in 1,000 would do as well; 6, 1 in a million.\n")
    with TemporaryDirectory(prefix="edge-ear-demo-") as folder:
        terminal = Terminal(settings, Path(folder), Playback(footage(plan, depth)))
        narrator = _Narrator(plan, out, terminal.stop)
        terminal.events.listen(narrator)
        with terminal:
            enrol_staff(terminal.recognizer, out, depth)
            terminal.run()
    if narrator.unheard:
        raise narrator.unheard
    right = narrator.right()
    out.emit(
        {"event": "done", "visits": len(plan), "right": right, "simulated": True},
        f"\n{right} of {len(plan)} decisions were right.",
    )
    return right == len(plan)
