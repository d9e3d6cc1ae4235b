"""Times the HTTP API on small and large inputs, and the door while the API is kept busy.

    python -m benchmarks.http_api [--people 10000] [--events 300000]

A real terminal and server on loopback, with simulated ears and mock pins. Only two people have
ears, so this leaves out the cost of searching a large gallery.
"""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import httpx
import numpy as np

from edge_ear import Recognizer
from edge_ear.events import Kind
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.web import WebSettings
from edge_ear.simulator import SimulatedPerson, empty_scene
from edge_ear.terminal import Terminal
from edge_ear.types import Frame
from edge_ear.web.auth.accounts import Accounts
from edge_ear.web.service import Web

PULSE = 0.2
SETTINGS = Settings(
    door=DoorSettings(relay_pin=17, pin_driver="mock", unlock_seconds=PULSE),
    web=WebSettings(port=0, uploads_per_minute=1_000_000),
)


class EmptyDoorway:
    live = True
    image = empty_scene().image

    def read(self) -> Frame:
        time.sleep(0.5)
        return Frame(self.image, time.monotonic())

    def close(self) -> None:
        pass


def fill(folder: Path, people: int, events: int) -> str:
    """Gives a token."""
    with Recognizer.open(folder) as recognizer:
        gallery = recognizer.gallery
        for name, seed in (("ada", 1), ("bob", 7)):
            recognizer.enroll(name, [SimulatedPerson(seed).photo(shot) for shot in range(3)])
        gallery.update("bob", cards=("1002",), pin="4711", card_and_pin=True)
        with gallery.transaction():
            ids = [gallery.add_person(f"person {n}").id for n in range(people - 2)]
            for n in range(gallery.audit.last_seq(), events):
                gallery.log(Kind.GRANTED, ids[n % len(ids)], reason="match", score=5.0, via="ear")
        return Accounts(gallery).add_token("benchmark", ["admin"], "benchmark")[1]


@contextmanager
def serving(folder: Path, token: str) -> Iterator[tuple[Terminal, httpx.Client]]:
    with Terminal(SETTINGS, folder, EmptyDoorway()) as terminal, Web(terminal, len) as web:
        camera = threading.Thread(target=terminal.run)
        camera.start()
        headers = {"Authorization": f"Bearer {token}"}
        try:
            with httpx.Client(base_url=f"{web.url}/v1", headers=headers, timeout=120) as http:
                http.get("/session")
                time.sleep(5)  # until it has finished starting
                yield terminal, http
        finally:
            terminal.stop()
            camera.join()


def jpeg(width: int) -> bytes:
    """With a sensor's noise, which is what makes a large photo's file large."""
    image = cv2.resize(SimulatedPerson(1).photo(9), (width, width * 3 // 4))
    noise = np.random.default_rng(0).normal(0, 3, image.shape).astype(np.int16)
    noisy = (image + noise).clip(0, 255).astype(np.uint8)
    return cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


def milliseconds(work: Callable[[], object], repeats: int) -> float:
    """CPU time of server and client together, so that a busy machine does not skew it."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def verify(http: httpx.Client, photo: bytes) -> None:
    answer = http.post("/verify", data={"name": "ada"}, files={"files": ("probe.jpg", photo)})
    assert answer.raise_for_status().json()["accepted"]


def replay(http: httpx.Client, count: int) -> None:
    with http.stream("GET", "/events/stream", params={"after": 0}) as stream:
        next(line for line in stream.iter_lines() if line == f"id: {count}")


def time_calls(terminal: Terminal, http: httpx.Client, photos: dict[str, bytes]) -> None:
    def show(what: str, work: Callable[[], object], repeats: int = 15) -> None:
        print(f"| {what} | {milliseconds(work, repeats):.1f} ms |", flush=True)

    def get(path: str) -> Callable[[], object]:
        return lambda: http.get(path).raise_for_status()

    def everyone() -> None:
        for offset in range(0, terminal.recognizer.gallery.people.count(), 1000):
            get(f"/people?limit=1000&offset={offset}")()

    for path in (
        "/health",
        "/people",
        "/people?q=ada",
        "/people?state=suspended",
        "/events?newest_first=true",
        "/events?newest_first=true&event=alarm",
        "/events?until=2001-01-01T00:00Z",
        "/events?person=ada",
    ):
        show(f"GET {path}", get(path))
    show("everyone, 1,000 a page", everyone, 3)
    count = min(10_000, terminal.recognizer.gallery.audit.last_seq())
    show(f"stream {count:,} old events", lambda: replay(http, count), 3)
    for size, photo in photos.items():
        path = terminal.folder / "probe.jpg"
        path.write_bytes(photo)
        show(f"POST /verify, {size} ({len(photo) / 1e6:.1f} MB)", lambda p=photo: verify(http, p))
        show("the same in the library", lambda p=path: terminal.recognizer.verify("ada", p))


def time_door(terminal: Terminal, what: str, load: Callable[[], object], clients: int) -> None:
    """By the clock: from a card and PIN to the relay's pin, and how late it then relocks."""
    pin, done = terminal.folder / "mock-pins" / "GPIO17", threading.Event()

    def keep_busy() -> None:
        while not done.is_set():
            load()

    threads = [threading.Thread(target=keep_busy) for _ in range(clients)]
    for thread in threads:
        thread.start()
    opening, late = [], []
    try:
        for _ in range(30):
            start = time.monotonic()
            attempt = terminal.submit_card("1002")
            terminal.submit_pin("4711")
            assert attempt.wait(60)
            assert attempt.status()["state"] == "granted", attempt.status()
            time.sleep(PULSE + 0.2)
            unlocked, locked = (float(x.split()[0]) for x in pin.read_text().splitlines()[-2:])
            assert unlocked > start
            opening.append(1000 * (unlocked - start))
            late.append(1000 * (locked - unlocked - PULSE))
    finally:
        done.set()
        for thread in threads:
            thread.join()
    figures = (statistics.median(opening), max(opening), max(late))
    print(
        "| {} | opens in {:.0f} ms, at worst {:.0f} | relocks {:.0f} ms late |".format(
            what, *figures
        )
    )


def measure(people: int, events: int, photos: dict[str, bytes], door: bool) -> None:
    print(f"\n{people:,} people and {events:,} events", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with serving(folder, fill(folder, people, events)) as (terminal, http):
            time_calls(terminal, http, photos)
            if not door:
                return
            time_door(terminal, "idle", list, 0)
            for path in ("/events?event=alarm", "/people?limit=1000"):
                time_door(terminal, f"4 clients: {path}", lambda p=path: http.get(p), 4)
            time_door(terminal, "4 clients: 12 MP", lambda: verify(http, photos["12 MP"]), 4)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=10_000)
    parser.add_argument("--events", type=int, default=300_000)
    chosen = parser.parse_args()
    photos = {"640x480": jpeg(640), "12 MP": jpeg(4000)}
    measure(10, 100, photos, door=False)
    measure(chosen.people, chosen.events, photos, door=True)
