"""What `edge-ear bench` measures: each stage on simulated people, the runtimes taking turns."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from edge_ear import matchers, runtime
from edge_ear.capture.images import as_grey
from edge_ear.cli.demo.console import ENROLMENT_SHOTS, STAFF, demo_settings
from edge_ear.errors import DeviceFault
from edge_ear.recognizer import Recognizer
from edge_ear.recognizer.inputs import Reader
from edge_ear.recognizer.templates import template_of
from edge_ear.scoring.recipes import RECIPES
from edge_ear.settings import Settings
from edge_ear.simulator import empty_scene
from edge_ear.vision.extractor import Extractor
from edge_ear.vision.search import upright

NETWORK_STAGES = ("landmarks", "template_neural")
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
        self.parts = [matchers.load(part) for part in RECIPES.get(ears.matcher, ())]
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
        with timed("search"):
            candidates = upright(grey)
        with timed("landmarks"):
            found = Extractor().detect(grey, [lambda _: candidates])
        ear = (found or ears.detect(frame))[0]
        with timed("crop"):
            sample = Reader().sample(frame, grey, ear)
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
            Extractor().detect(self.empty, [upright])


def try_runtimes() -> tuple[dict[str, Stopwatch], dict[str, DeviceFault]]:
    """Those that start, with the time that it took, and why the others do not."""
    working, faults = {}, {}
    for name in runtime.SUFFIXES:
        timed = Stopwatch()
        try:
            with timed("load"):
                for network in ("landmarker", "embedder"):
                    runtime.load(network, name)
            working[name] = timed
        except DeviceFault as fault:
            faults[name] = fault
    return working, faults


def measure(
    own: Settings, depth: bool, matcher: str, watches: dict[str, Stopwatch], rounds: Iterable[int]
) -> None:
    settings = demo_settings(own, depth, matcher)
    with (
        TemporaryDirectory(prefix="edge-ear-bench-") as folder,
        Recognizer.open(folder, settings=settings) as ears,
    ):
        try:
            runtime.select(next(iter(watches)))
            course = Course(ears, depth)
            for number in rounds:
                for name, timed in watches.items():
                    runtime.select(name)
                    if number == 0:
                        course.run(number, Stopwatch())  # to fill the caches
                    course.run(number, timed)
        finally:
            runtime.select(own.recognition.runtime)


def fastest(watches: dict[str, Stopwatch]) -> tuple[str, float]:
    """By the stages that run a network, since the rest differ by chance; and its lead in ms."""
    costs = {name: timed.on_networks for name, timed in watches.items()}
    return min(costs, key=costs.__getitem__), max(costs.values()) - min(costs.values())
