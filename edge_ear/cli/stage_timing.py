"""What `edge-ear bench` measures: each stage on simulated people, the runtimes taking turns."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from statistics import median
from tempfile import TemporaryDirectory

from edge_ear import matchers, runtime
from edge_ear.capture.images import as_grey
from edge_ear.cli.demo.console import ENROLMENT_SHOTS, STAFF, demo_settings
from edge_ear.errors import DeviceFault
from edge_ear.recognizer import Recognizer
from edge_ear.recognizer.templates import template_of
from edge_ear.settings import Settings
from edge_ear.simulator import empty_scene

NETWORK_STAGES = ("search", "landmarks", "template_neural")
BUSY = 1.3  # times as long on the clock as on the processor


class Stopwatch:
    """Milliseconds by stage: on the clock, and of this thread's work, which no load skews."""

    def __init__(self) -> None:
        self.elapsed: dict[str, list[float]] = defaultdict(list)
        self.worked: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        clock, work = time.perf_counter(), time.thread_time()
        yield
        self.worked[stage].append(1000 * (time.thread_time() - work))
        self.elapsed[stage].append(1000 * (time.perf_counter() - clock))

    @property
    def on_networks(self) -> float:
        return sum(median(self.worked[stage]) for stage in NETWORK_STAGES if stage in self.worked)

    @property
    def kept_waiting(self) -> bool:
        return sum(self.elapsed["landmarks"]) > BUSY * sum(self.worked["landmarks"])


class Course:
    """The stages, over a gallery of the demo's people."""

    def __init__(self, ears: Recognizer, depth: bool) -> None:
        self.ears = ears
        self.parts = (
            [] if ears.matcher == "surface" else [matchers.load(ears.matcher, ears.runtime)]
        )
        self.parts += [ears.depth_matcher] if depth else []
        self.empty = as_grey(empty_scene().image)
        self.visits = []
        for name, person in STAFF.items():
            ears.enroll(name, [person.frame(n, depth=depth) for n in range(ENROLMENT_SHOTS)])
            first, second = (person.frame(ENROLMENT_SHOTS, depth=depth, moment=n) for n in (0, 1))
            self.visits.append((name, first, second))

    def run(self, number: int, timed: Stopwatch) -> None:
        name, frame, following = self.visits[number % len(self.visits)]
        ears, grey, tracker = self.ears, as_grey(frame.image), self.ears.tracker()
        extractor = ears.reader.extractor
        with timed("search"):
            candidates = extractor.usual_search(grey)
        with timed("landmarks"):
            found = extractor.detect(grey, [lambda _: candidates])
        ear = (found or ears.detect(frame))[0]
        with timed("crop"):
            sample = ears.reader.sample(frame, grey, ear)
        for part in self.parts:
            with timed(f"template_{part.name}"):
                template_of(sample, part)
        with timed("verify"):
            ears.verify(name, sample, log=False)
        with timed("identify"):
            ears.identify(sample, log=False)
        with timed("new_frame"):
            ears.verify(name, frame, log=False)
        tracker.look(frame)
        with timed("tracked_frame"):
            ears.verify(name, tracker.look(following), log=False)
        with timed("frame_without_ear"):
            extractor.detect(self.empty, [extractor.usual_search])


def try_runtimes() -> tuple[dict[str, Stopwatch], dict[str, DeviceFault]]:
    """Those that start, with the time that it took, and why the others do not."""
    working, faults = {}, {}
    for name in runtime.SUFFIXES:
        timed = Stopwatch()
        try:
            with timed("load"):
                for network in runtime.networks():
                    runtime.load(network, name)
            working[name] = timed
        except DeviceFault as fault:
            faults[name] = fault
    return working, faults


def measure(
    own: Settings, depth: bool, matcher: str, watches: dict[str, Stopwatch], rounds: Iterable[int]
) -> None:
    with ExitStack() as opened:
        courses = {}
        for name in watches:
            on_runtime = replace(own, recognition=replace(own.recognition, runtime=name))  # type: ignore[arg-type]
            folder = opened.enter_context(TemporaryDirectory(prefix="edge-ear-bench-"))
            ears = Recognizer.open(folder, settings=demo_settings(on_runtime, depth, matcher))
            courses[name] = Course(opened.enter_context(ears), depth)
            courses[name].run(0, Stopwatch())  # to fill the caches
        for number in rounds:
            for name, timed in watches.items():
                courses[name].run(number, timed)


def fastest(watches: dict[str, Stopwatch]) -> tuple[str, float]:
    """By the stages that run a network, since the rest differ by chance; and its lead in ms."""
    costs = {name: timed.on_networks for name, timed in watches.items()}
    return min(costs, key=costs.__getitem__), max(costs.values()) - min(costs.values())
