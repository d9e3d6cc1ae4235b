"""What every command is handed: the global options, and what they open."""

import os
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from edge_ear.cli.output import Output
from edge_ear.errors import StorageFault
from edge_ear.settings.schema import user_path

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery
    from edge_ear.recognizer import Recognizer
    from edge_ear.settings import Settings

T = TypeVar("T")


def _path_in(variable: str) -> Path | None:
    return user_path(text, variable) if (text := os.environ.get(variable)) else None


class Invocation:
    def __init__(self, out: Output) -> None:
        self.out = out
        self.chosen_data_dir = _path_in("EDGE_EAR_DATA_DIR")
        self.config = _path_in("EDGE_EAR_CONFIG")
        self.passphrase = os.environ.get("EDGE_EAR_PASSPHRASE") or None

    @property
    def data_dir(self) -> Path:
        if self.chosen_data_dir:
            return self.chosen_data_dir
        from platformdirs import user_data_path

        return user_data_path("edge-ear")

    @cached_property
    def settings(self) -> "Settings":
        from edge_ear.settings import Settings

        return Settings.load(self.config)

    def unlocked(self, opener: Callable[[str | None], T]) -> T:
        """Call `opener` with the passphrase, asking on a terminal if one is needed."""
        try:
            return opener(self.passphrase)
        except StorageFault as fault:
            if fault.reason != "locked" or self.passphrase or not sys.stdin.isatty():
                raise
        self.passphrase = click.prompt("Gallery passphrase", hide_input=True, err=True)
        return opener(self.passphrase)

    def recognizer(self, matcher: str | None = None) -> "Recognizer":
        """Closed when the command ends."""
        settings = self.settings
        from edge_ear.recognizer import Recognizer

        ears = self.unlocked(
            lambda secret: Recognizer.open(
                self.data_dir, matcher, settings=settings, passphrase=secret
            )
        )
        click.get_current_context().call_on_close(ears.close)
        return ears

    def gallery(self) -> "Gallery":
        """The gallery alone, with no models loaded. Closed when the command ends."""
        from edge_ear.gallery import Gallery

        gallery = self.unlocked(
            lambda secret: Gallery.open(self.data_dir, self.settings.storage, secret)
        )
        click.get_current_context().call_on_close(gallery.close)
        return gallery
