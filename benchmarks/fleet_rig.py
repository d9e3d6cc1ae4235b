"""What both fleet benchmarks stand on: a real broker, `edge-ear serve`, and terminals."""

import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Self

import numpy as np

from benchmarks.fleet_broker import Broker
from edge_ear import Recognizer
from edge_ear.events import Kind
from edge_ear.fleet import keys, membership, status
from edge_ear.fleet.host import Host
from edge_ear.fleet.service import Node
from edge_ear.gallery import Gallery, PackedSample
from edge_ear.settings.fleet import FleetSettings
from edge_ear.simulator import SimulatedPerson
from edge_ear.terminal.events import Events

PROCESSES = multiprocessing.get_context("spawn")
RANDOM = np.random.default_rng(0)


class Ears:
    """Cheap enrolments: one simulated picture for everybody, under embeddings drawn at random."""

    def __init__(self, recognizer: Recognizer) -> None:
        self.real = recognizer.with_templates(recognizer.extract(SimulatedPerson(1).photo(0)))
        embedder = recognizer.likeness.embedder
        self._key = embedder.name, embedder.fingerprint

    def person(self) -> np.ndarray:
        return RANDOM.standard_normal(self.real.templates[self._key].shape)

    def of(self, person: np.ndarray, data: bytes | None = None) -> list[PackedSample]:
        """Two views. Bytes after a zip's end are ignored, and make each sample its own."""
        views = (person + 0.3 * self.person() for _ in range(2))
        dtype = self.real.templates[self._key].dtype
        return [
            PackedSample(
                self.real.side,
                (data or self.real.data) + os.urandom(8),
                {**self.real.templates, self._key: (view / np.linalg.norm(view)).astype(dtype)},
            )
            for view in views
        ]


class NoTemplates:
    """For terminals, whose own work on arriving ears is timed apart."""

    def __init__(self, fingerprints: dict[str, str]) -> None:
        self.fingerprints = fingerprints

    def with_templates(self, sample: PackedSample) -> PackedSample:
        return sample


def terminal(folder: Path, settings: FleetSettings, ears: NoTemplates, stop: Event) -> None:
    with Gallery.open(folder) as gallery:
        events = Events()
        events.gallery = gallery
        with Node(settings, Host(gallery, events, ears)):
            locked = False
            while not stop.wait(0.1):  # as often as a door looks
                if locked != (locked := gallery.site.get().locked_down(gallery.name)):
                    gallery.log(Kind.LOCKDOWN if locked else Kind.RELEASED)


def cpu(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def load() -> str:
    return f"load {os.getloadavg()[0]:.1f} on {len(os.sched_getaffinity(0))} cores"


def wait(condition: Callable[[], object], step: float = 1.0) -> float:
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start > 1200:
            raise TimeoutError
        time.sleep(step)
    return time.monotonic() - start


class Rig(ExitStack):
    """A station and its terminals. Nothing runs until `start`."""

    def __init__(self, root: Path, names: Iterable[str], enrols: bool = False) -> None:
        super().__init__()
        self.root, self.terminals = root, {}
        self.recognizer = self.enter_context(Recognizer.open(root / keys.STATION))
        self.station = self.recognizer.gallery
        membership.found(self.station)
        for name in names:
            self.terminals[name] = gallery = self.enter_context(Gallery.open(root / name))
            membership.invite(self.station, name, root / f"{name}.key", enrols=enrols)
            membership.join(gallery, membership.read_invitation(root / f"{name}.key"))

    def start(self) -> Self:
        self.broker = Broker(self.root / "broker", [keys.STATION, *self.terminals])
        self.broker.start()
        self.callback(self.broker.kill)
        self._serve()
        stop, ears, self.pids = PROCESSES.Event(), NoTemplates(self.recognizer.fingerprints), []
        for name in self.terminals:
            arguments = (self.root / name, self.broker.settings(name), ears, stop)
            process = PROCESSES.Process(target=terminal, args=arguments, daemon=True)
            process.start()
            self.callback(process.join)
            self.pids.append(process.pid)
        self.callback(stop.set)
        return self

    def _serve(self) -> None:
        fleet, config = self.broker.settings(keys.STATION), self.root / "station.toml"
        names = ("broker", "port", "ca_file", "password_file")
        lines = [
            f"fleet.{name} = {json.dumps(getattr(fleet, name), default=str)}" for name in names
        ]
        config.write_text("\n".join([*lines, "web.port = 0"]))
        output = self.root / "station.out"
        options = ["--json", "--config", config, "--data-dir", self.station.folder]
        with output.open("w") as file:
            command = [sys.executable, "-m", "edge_ear", "serve", *options]
            self.server = self.enter_context(subprocess.Popen(command, stdout=file, stderr=file))
        self.callback(self.server.terminate)
        wait(lambda: '"url"' in output.read_text() or self.server.poll() is not None, 0.2)
        lines = output.read_text().splitlines()
        self.url = next(json.loads(line)["url"] for line in lines if '"url"' in line)

    def in_step(self) -> bool:
        return all(door.up_to_date for door in status.doors(self.station))

    def spent(self) -> tuple[float, float]:
        """CPU seconds so far: the station's, and the mean terminal's."""
        return cpu(self.server.pid), sum(map(cpu, self.pids)) / len(self.pids)

    def since(self, before: tuple[float, float] = (0, 0), rounds: float = 1) -> str:
        used = [(now - then) / rounds for now, then in zip(self.spent(), before, strict=True)]
        return "CPU s: station {:.3f}, each terminal {:.3f}".format(*used)

    def peak_megabytes(self) -> float:
        text = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(text.split("VmHWM:")[1].split()[0]) / 1024
