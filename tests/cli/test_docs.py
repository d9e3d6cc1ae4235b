"""docs/commands/ has a section for every command, and names each of its options there."""

import re
from pathlib import Path

import click
import pytest

from edge_ear.cli.program import program

PAGES = sorted((Path(__file__).parents[2] / "docs" / "commands").glob("*.md"))
DOCS = "\n".join(page.read_text("utf-8") for page in PAGES)
SECTIONS = dict(re.findall(r"(?ms)^## `([\w-]+)`\n(.*?)(?=^##? |\Z)", DOCS))
CONTEXT = click.Context(program)
GLOBAL = {flag for option in program.params for flag in option.opts}


def words_of(command):
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (flag for flag in option.opts if flag.startswith("--"))
    for name, child in getattr(command, "commands", {}).items():
        yield name
        yield from words_of(child)


def test_the_sections_are_the_commands():
    assert sorted(SECTIONS) == program.list_commands(CONTEXT)


@pytest.mark.parametrize("name", program.list_commands(CONTEXT))
def test_a_command_has_help_and_docs(name):
    command = program.get_command(CONTEXT, name)
    assert command.help
    documented = set(re.findall(r"[\w-]+", SECTIONS.get(name, "")))
    assert set(words_of(command)) - GLOBAL - documented == set()
