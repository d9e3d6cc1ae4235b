"""The answers file: `setup`'s options at its top, and tables of any other settings below."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from edge_ear.errors import BadInput
from edge_ear.settings.schema import read_toml


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def read_answers(context: click.Context, path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options' values, and the settings by their dotted names."""
    table = read_toml(path)
    options = {option.name: option for option in context.command.params if option.expose_value}
    answers, settings = {}, {}
    for key, value in _flat(table):
        name = key.replace("-", "_")
        if "." in key:
            settings[key] = value
        elif name not in options or name in ("answers", "changes", "afresh"):
            raise BadInput(f"{path}: {key} is not one of setup's options")
        else:
            try:
                answer = options[name].type_cast_value(context, str(value))
            except click.BadParameter as error:
                raise BadInput(f"{path}: {key}: {error.message}") from error
            answers[name] = path.parent / answer if isinstance(answer, Path) else answer
    return answers, settings


def read_change(text: str) -> tuple[str, Any]:
    """`door.unlock_seconds=3` or `fleet.broker=hub.local`: text needs no quotes."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (equals and "." in key):
        raise BadInput("--set takes SECTION.NAME=VALUE, such as door.unlock_seconds=3")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        return key, value
