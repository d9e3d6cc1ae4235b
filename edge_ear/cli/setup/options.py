"""The kinds of answer that both a flag and a question take."""

import re

import click

LOCKS = click.Choice(["fail_secure", "fail_safe"])
LEVELS = click.Choice(["high", "low"])


def pin_or_none(text: object) -> int | str:
    if not (match := re.fullmatch(r"none|(?:gpio|bcm)?\s*([0-9]{1,4})", str(text).strip().lower())):
        raise click.BadParameter("give a GPIO number, or none")
    return int(match[1]) if match[1] else "none"
