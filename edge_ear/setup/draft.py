"""The settings file while `setup` changes it. Its comments and other settings are kept."""

import os
import tomllib
from pathlib import Path
from typing import Any

import tomlkit

from edge_ear.errors import BadInput
from edge_ear.hardware.wiring import pins_in_use
from edge_ear.settings import Settings, sample_file
from edge_ear.settings.schema import build
from edge_ear.storage.files import replacing


class Draft:
    """Nothing is written before `save`, and then only settings that load."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.exists():
            Settings.load(path)
        self._document = tomlkit.parse(
            path.read_text("utf-8-sig") if path.exists() else sample_file()
        )

    def set(self, key: str, value: Any) -> None:
        """`key` is like `door.relay_pin`. None puts it back to its default."""
        *sections, name = key.split(".")
        table: Any = self._document
        for section in sections:
            if value is None and section not in table:
                return
            table = table.setdefault(section, {})
            if not isinstance(table, dict):
                raise BadInput(f"unknown setting {key}")
        if value is None:
            table.pop(name, None)
        else:
            table[name] = str(value) if isinstance(value, Path) else value

    @property
    def settings(self) -> Settings:
        settings = build(Settings, tomllib.loads(self._text), self.path.absolute().parent)
        pins_in_use(settings)
        return settings

    @property
    def _text(self) -> str:
        return tomlkit.dumps(self._document)

    def save(self, group: int | None = None) -> Settings:
        """Only its owner and `group` may read it, since a camera's address holds a password."""
        settings = self.settings
        with replacing(self.path) as file:
            file.write(self._text.encode())
            if group is not None:
                os.fchown(file.fileno(), 0, group)
                os.fchmod(file.fileno(), 0o640)
        return settings
