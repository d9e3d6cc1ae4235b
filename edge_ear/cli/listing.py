"""A command with subcommands that, given none, shows what there is."""

import functools
from collections.abc import Callable
from typing import Any

import click


def listing_group(show: Callable[..., None]) -> click.Group:
    """`show` takes the invocation, and then its own options."""

    @functools.wraps(show)
    def unless_subcommand(**options: Any) -> None:
        context = click.get_current_context()
        if not context.invoked_subcommand:
            show(context.obj, **options)

    return click.group(invoke_without_command=True)(unless_subcommand)
