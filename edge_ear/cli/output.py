"""Results go to standard output, as text or JSON Lines. Everything else goes to standard error."""

import dataclasses
import json
import math
import re
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TextIO, TypeVar

T = TypeVar("T")


def plain(value: Any) -> Any:
    """Dataclasses, arrays and the like, as what JSON can hold."""
    if value is None or type(value) in (str, int, bool):  # nearly all of a long listing
        return value
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def printable(text: str, keep: str = "") -> str:
    """A file's name may hold line breaks or terminal escapes: show them, do not obey them."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter in keep else ascii(letter)[1:-1] for letter in text
    )


def reason_of(error: Exception) -> str:
    """Its own code, else its kind: `BadInput` is `bad_input`."""
    return getattr(error, "reason", re.sub(r"\B(?=[A-Z])", "_", type(error).__name__).lower())


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [f"{name}={text}" for name, text in value.items()]
    text = ", ".join(value) if isinstance(value, list) else value
    return "-" if text in (None, "") else str(text)


class Output:
    def __init__(self, as_json: bool, stream: TextIO) -> None:
        self.json = as_json
        self._stream = stream
        self._lock = threading.Lock()
        self._around_bar: Callable[[], AbstractContextManager[None]] = nullcontext

    def _write(self, line: str) -> None:
        with self._lock, self._around_bar():
            self._stream.write(line + "\n")
            self._stream.flush()

    def emit(self, record: Any, text: str | None = None) -> None:
        """One result: the record with --json, else the text."""
        if self.json:
            self._write(json.dumps(plain(record), default=str))
        elif text is not None:
            self.say(text)

    def say(self, text: str) -> None:
        """Headings and advice, which --json leaves out."""
        if not self.json:
            self._write("\n".join(printable(line, keep="\t") for line in text.split("\n")))

    def note(self, text: str) -> None:
        """One line on standard error: a warning, or a hint for the person at the camera."""
        print(printable(text), file=sys.stderr, flush=True)

    def progress(self, items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
        """A bar on standard error, when that is a terminal."""
        from tqdm import tqdm

        self._around_bar = tqdm.external_write_mode  # else lines would be printed into the bar
        return tqdm(items, total=total, unit=unit, leave=False, disable=None)
