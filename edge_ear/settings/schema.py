"""Turns TOML tables into checked dataclasses, and dataclasses into the commented sample file."""

import dataclasses
import difflib
import json
import os
import textwrap
import tomllib
import types
import typing
from pathlib import Path
from typing import Any, Literal, TypeVar

from edge_ear.errors import BadInput

T = TypeVar("T")
MAX_CHARACTERS = 1_000_000


def setting(
    default: T, doc: str, *, within: tuple[float, float] | None = None, example: object = None
) -> T:
    """A field. `within` bounds a number; `example` is shown for one that is unset by default."""
    metadata = {"doc": doc, "within": within, "example": example}
    return dataclasses.field(default=default, metadata=metadata)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            raise BadInput(f"{path}: a settings file has at most {MAX_CHARACTERS:,} characters")
        return tomllib.loads(text)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except RecursionError as error:
        raise BadInput(f"{path}: its values are nested too deeply") from error
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from error


def user_path(text: str, what: str) -> Path:
    """A path as somebody typed it, with `~` expanded. `what` names it in the error."""
    try:
        too_long = max(map(len, os.fsencode(text).split(b"/"))) > 255 or len(text) > 4000
        if not text.strip() or "\0" in text or too_long:
            raise BadInput(f"{what} must be a file's or folder's name, not {text[:60]!r}")
        return Path(text).expanduser()
    except RuntimeError:
        home = text.partition("/")[0]
        raise BadInput(f"{what} begins with {home}, but no such user has a home folder") from None


def _convert(kind: Any, value: Any, key: str, folder: Path) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if dataclasses.is_dataclass(kind) and isinstance(value, dict):
        return build(typing.cast(type, kind), value, folder, f"{key}.")
    if origin in (types.UnionType, typing.Union):
        *others, last = (option for option in arguments if option is not type(None))
        return _convert(type(value) if type(value) in others else last, value, key, folder)
    if origin is Literal:
        if not any(value == option and type(value) is type(option) for option in arguments):
            raise BadInput(f"{key} must be one of {', '.join(map(str, arguments))}, not {value!r}")
        return value
    if origin is tuple and isinstance(value, list):
        return tuple(_convert(arguments[0], item, key, folder) for item in value)
    if kind is Path and isinstance(value, str):
        return folder / user_path(value, key)
    if kind is float and type(value) in (int, float) and abs(value) < 1e300:
        return float(value)
    if isinstance(value, str) and "\0" in value:
        raise BadInput(f"{key} must not hold a NUL character")
    if type(value) is kind and kind is not float:
        return value
    names = {bool: "true or false", int: "a whole number", float: "a number", tuple: "a list"}
    wanted = "a table" if dataclasses.is_dataclass(kind) else names.get(origin or kind, "text")
    found = "a list or table" if isinstance(value, list | dict) else repr(value)[:60]
    raise BadInput(f"{key} must be {wanted}, not {found}")


def _keys(section: Any, prefix: str = "") -> list[str]:
    keys = []
    for field in dataclasses.fields(section):
        keys.append(prefix + field.name)
        if dataclasses.is_dataclass(field.type):
            keys += _keys(field.type, f"{prefix}{field.name}.")
    return keys


def build(section: type[T], table: dict[str, Any], folder: Path, prefix: str = "") -> T:
    """Paths are relative to `folder`. A section's `__post_init__` raises BadInput for the rest."""
    fields = {field.name: field for field in dataclasses.fields(typing.cast(Any, section))}
    values = {}
    for name, value in table.items():
        key = prefix + name
        if name not in fields:
            close = difflib.get_close_matches(name.lower(), _keys(section), 1)
            hint = f" (did you mean {prefix}{close[0]}?)" if close else ""
            raise BadInput(f"unknown setting {key}{hint}")
        values[name] = _convert(fields[name].type, value, key, folder)
        limits = fields[name].metadata.get("within")
        if limits and not limits[0] <= value <= limits[1]:
            raise BadInput(f"{key} must be from {limits[0]:g} to {limits[1]:g}, not {value}")
    return section(**values)


def sample_lines(section: Any, prefix: str = "") -> list[str]:
    """Every setting with its meaning, commented out at its default."""
    lines, tables = [], []
    for field in dataclasses.fields(section):
        if dataclasses.is_dataclass(field.type):
            tables += ["", "", f"[{prefix}{field.name}]"]
            tables += sample_lines(field.type, f"{prefix}{field.name}.")
            continue
        doc, value = field.metadata["doc"], field.default
        if value is None:
            doc, value = f"{doc} Unset by default.", field.metadata["example"]
        lines += ["", *textwrap.wrap(doc, 98, initial_indent="# ", subsequent_indent="# ")]
        lines.append(f"#{field.name} = {json.dumps(value, default=str)}")
    return lines + tables
