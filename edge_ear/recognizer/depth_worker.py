"""The 3D matcher in a process of its own, which is killed if it does not answer in time."""

import contextlib
import pickle
import socket
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from edge_ear import matchers
from edge_ear.capture.child import Child
from edge_ear.errors import DeviceFault, EdgeEarError
from edge_ear.matchers.base import Matcher
from edge_ear.settings.depth import DepthSettings
from edge_ear.types import Sample

_START_SECONDS = 60.0
_SECONDS_A_TEMPLATE = 0.005
"""Added to the time allowed, so that a large gallery is not taken for a hang."""


class WorkerMatcher(Matcher):
    """For `Recognizer.depth_matcher`. Any failure is a DeviceFault, never a score.

    The process starts on first use, or on `start`, and again on the next call after a failure.
    """

    name = "surface"

    def __init__(self, settings: DepthSettings) -> None:
        self._timeout = settings.timeout_seconds
        self._lock = threading.RLock()
        self._child: Child | None = None
        self._closed = False

    @cached_property
    def fingerprint(self) -> str:
        return matchers.load(self.name).fingerprint

    def template(self, sample: Sample) -> np.ndarray:
        if sample.cloud is None:
            return np.empty(0, np.int16)
        return self._call(self._timeout, "template", Sample(sample.side, 0, cloud=sample.cloud))

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        seconds = self._timeout + _SECONDS_A_TEMPLATE * len(gallery)
        return self._call(seconds, "compare", probe, list(gallery))

    def start(self) -> int:
        """Makes sure that the process is ready, and gives its id."""
        with self._lock:
            if self._closed:
                raise DeviceFault("the 3D matcher has been closed")
            if self._child is None or self._child.process.poll() is not None:
                self._stop()
                self._child = Child(__name__, socket.SOCK_STREAM)
                if self._exchange(_START_SECONDS, ("fingerprint",)) != self.fingerprint:
                    self._stop()
                    raise DeviceFault("the 3D model has changed on disk: restart edge-ear")
            return self._child.process.pid

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, seconds: float, *request: object) -> np.ndarray:
        with self._lock:
            self.start()
            return np.asarray(self._exchange(seconds, request))

    def _exchange(self, seconds: float, request: tuple) -> object:
        assert self._child is not None
        link = self._child.link
        try:
            link.settimeout(seconds)
            link.sendall(pickle.dumps(request, protocol=5))
            with link.makefile("rb") as answers:
                answer = pickle.load(answers)
        except BaseException as error:
            self._stop()  # else its late answer would be taken for the next person's
            if isinstance(error, TimeoutError):
                raise DeviceFault(
                    f"the 3D matcher gave no answer in {seconds:.3g} s (depth.timeout_seconds)"
                ) from error
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise DeviceFault("the 3D matcher stopped, and will be started again") from error
            raise
        if isinstance(answer, EdgeEarError):
            raise answer
        return answer

    def _stop(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child = None


def _answer(name: str, *arguments: object) -> object:
    try:
        member = getattr(matchers.load(WorkerMatcher.name), name)
        return member(*arguments) if arguments else member
    except EdgeEarError as error:
        return error
    except Exception as error:
        return DeviceFault(f"the 3D matcher failed: {error!r}")


def main() -> None:
    link = socket.socket(fileno=0)
    with contextlib.suppress(OSError, EOFError), link.makefile("rb") as requests:
        while True:
            link.sendall(pickle.dumps(_answer(*pickle.load(requests)), protocol=5))


if __name__ == "__main__":
    main()
