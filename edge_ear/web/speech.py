"""Guidance as sound, for someone who stands side-on and cannot see the screen."""

import logging
import re
import subprocess
from functools import lru_cache

from edge_ear.errors import DeviceFault

log = logging.getLogger(__name__)

WORDS_A_MINUTE = 150
LONGEST_SECONDS = 10


@lru_cache(maxsize=128)
def spoken(text: str, language: str) -> bytes:
    """A WAV file from eSpeak NG, which needs no network."""
    # eSpeak NG would take other text for the path of a voice's file.
    if not re.fullmatch(r"[A-Za-z]{2,3}(-\w+)*", language):
        raise DeviceFault(f"espeak-ng has no voice for {language!r}")
    command = ["espeak-ng", "--stdout", "-b", "1", "-s", str(WORDS_A_MINUTE), "-v", language]
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, timeout=LONGEST_SECONDS, check=True
        )
    except FileNotFoundError as error:
        raise DeviceFault("spoken guidance needs espeak-ng: sudo apt install espeak-ng") from error
    except subprocess.SubprocessError as error:
        log.warning("espeak-ng failed: %s", error)
        raise DeviceFault(f"espeak-ng could not speak in {language!r}") from error
    return done.stdout
