"""Answers come from the flags, then the answers file, then the keyboard, then the defaults."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.errors import BadInput
from edge_ear.setup import service
from edge_ear.setup.draft import Draft


class Dialogue:
    """One run of `setup`. `managed` is whether it sets up the system's service."""

    def __init__(
        self, cli: Invocation, draft: Draft, given: dict[str, Any], interactive: bool, managed: bool
    ) -> None:
        self.cli, self.draft, self.given = cli, draft, given
        self.interactive, self.managed = interactive, managed
        self.as_daemon: Callable[[], AbstractContextManager[None]] = (
            service.as_service_user if managed else nullcontext
        )

    def ask(self, name: str, question: str, default: Any = None, kind: Any = None) -> Any:
        """`name` is that of the option which answers it. With no default, an answer is needed."""
        if self.given.get(name) is not None:
            return self.given[name]
        if self.interactive:
            return click.prompt(question, default, type=kind, err=True)
        if default is None:
            raise BadInput(f"give --{name.replace('_', '-')} to answer: {question}")
        return default

    def pick(self, name: str, question: str, found: Sequence[str], default: str) -> str:
        """Any text, or the letter of one of the things that were found."""
        letters = {}
        if self.interactive and self.given.get(name) is None:
            letters = dict(zip("abcdefghijklm", found, strict=False))
            for letter, thing in letters.items():
                self.cli.out.note(f"  {letter}  {thing}")
        answer = str(self.ask(name, question, default)).strip()
        return letters.get(answer.lower(), answer)

    def confirm(self, name: str, question: str, *, default: bool) -> bool:
        """`default` is offered at the keyboard. Unattended, only the flag means yes."""
        if self.given.get(name) is not None:
            return bool(self.given[name])
        return self.interactive and click.confirm(question, default, err=True)

    def report(self, step: str, text: str, **facts: Any) -> None:
        self.cli.out.emit({"step": step, **facts}, text)

    def save(self) -> None:
        group = service.DATA.stat().st_gid if self.managed else None
        self.cli.settings = self.draft.save(group)

    def run(self, *words: str) -> int:
        """Another of our commands, with the same settings and passphrase."""
        from edge_ear.cli.program import program

        with self.as_daemon(), program.make_context("edge-ear", [*words], obj=self.cli) as context:
            return program.invoke(context) or 0
