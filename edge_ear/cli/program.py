"""Finds the commands, runs one, and turns however it ends into an exit code."""

import atexit
import contextlib
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import takewhile

import click

from edge_ear.cli import commands
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.output import Output, reason_of
from edge_ear.errors import BadInput, EdgeEarError
from edge_ear.settings.schema import user_path

# What a shell reports for SIGINT and SIGPIPE. Click would give 1, which here means "rejected".
INTERRUPTED, PIPE_CLOSED = 130, 141


def _remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value == "":  # an unset shell variable must not select the current folder
        raise click.BadParameter("it is empty")
    if value is not None:
        setattr(context.obj, str(option.name), user_path(value, option.opts[0]))


def _add_global_options(command: click.Command) -> click.Command:
    """Every level takes them, so they may stand before or after the command's name."""
    if all(option.name != "chosen_data_dir" for option in command.params):
        command.params += [
            click.Option(
                ["--data-dir", "chosen_data_dir"],
                metavar="FOLDER",
                help="The state folder. Default: EDGE_EAR_DATA_DIR, else your data folder.",
                callback=_remember,
                expose_value=False,
            ),
            click.Option(
                ["--config"],
                metavar="FILE",
                help="The settings file. Default: EDGE_EAR_CONFIG, else built-in settings.",
                callback=_remember,
                expose_value=False,
            ),
            click.Option(["--json"], is_flag=True, help="Print JSON Lines.", expose_value=False),
        ]
        # Else a list of commands cuts each first sentence to the width of one line.
        command.short_help = command.get_short_help_str(limit=200)
        for child in getattr(command, "commands", {}).values():
            _add_global_options(child)
    return command


def _modules() -> dict[str, str]:
    """`import_.py` is the command `import`, and `self_test.py` would be `self-test`."""
    names = (module.name for module in pkgutil.iter_modules(commands.__path__))
    return {name.rstrip("_").replace("_", "-"): name for name in names if name[0] != "_"}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        modules = _modules()
        if cmd_name not in modules:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {n}?" for n in get_close_matches(cmd_name, modules, 1))
            ctx.fail(f"No such command {cmd_name!r}.{hint}")
        command = import_module(f"{commands.__name__}.{modules[cmd_name]}").command
        command.name = cmd_name
        return _add_global_options(command)


@click.group(
    "edge-ear",
    cls=_LazyGroup,
    no_args_is_help=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit codes: 0 done or accepted, 1 rejected, 2 bad input or usage, 3 no usable ear, "
    "4 device or storage fault.",
)
@click.version_option(package_name="edge-ear", message="%(prog)s %(version)s")
def program() -> None:
    """Offline ear recognition. Start with `edge-ear demo`."""


_add_global_options(program)


def _describe(error: BaseException) -> tuple[int, str, str]:
    """The exit code, a reason code and a message."""
    if isinstance(error, KeyboardInterrupt | click.Abort):
        return INTERRUPTED, "interrupted", "interrupted"
    if isinstance(error, click.ClickException):
        message = " ".join(error.format_message().split())
        if context := getattr(error, "ctx", None):
            message += f" (see `{context.command_path} --help`)"
        return BadInput.exit_code, "usage", message
    if isinstance(error, EdgeEarError):
        return error.exit_code, reason_of(error), str(error)
    if isinstance(error, OSError):
        return EdgeEarError.exit_code, "system_error", str(error)
    message = f"unexpected {type(error).__name__}: {error} (EDGE_EAR_DEBUG=1 shows where)"
    return EdgeEarError.exit_code, "internal_error", message


def _report(error: BaseException, out: Output) -> int:
    code, reason, message = _describe(error)
    if os.environ.get("EDGE_EAR_DEBUG"):
        sys.excepthook(type(error), error, error.__traceback__)
    with contextlib.suppress(OSError):
        out.note(f"edge-ear: {message}")
    try:
        out.emit({"error": message, "reason": reason, "exit_code": code})
        sys.stdout.flush()
    except OSError:
        _discard_output()
    return code


def _discard_output() -> None:
    """Else Python fails once more when it flushes on exit, and changes the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # a last collection would only add a sixth to a short command
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Known before parsing, so that a usage error is JSON too.
    out = Output("--json" in takewhile(lambda word: word != "--", words), sys.stdout)
    if not words:
        main(["--help"])
        return BadInput.exit_code
    try:
        with (
            contextlib.redirect_stdout(sys.stderr if out.json else sys.stdout),
            program.make_context("edge-ear", words, obj=Invocation(out)) as context,
        ):
            return program.invoke(context) or 0
    except click.exceptions.Exit as end:
        return end.exit_code
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except (Exception, KeyboardInterrupt) as error:
        return _report(error, out)
