"""What the daemon does for each command that comes over its control socket."""

from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.terminal.attempts.sampling import captured
from edge_ear.terminal.control.channel import OnHint
from edge_ear.terminal.picture import measure_picture

if TYPE_CHECKING:
    from edge_ear.terminal.daemon import Terminal


def answer(terminal: "Terminal", request: dict[str, Any], on_hint: OnHint) -> Any:
    match request:
        case {"command": "capture", "samples": int(samples), "seconds": seconds}:
            to_enrol = bool(request.get("to_enrol"))
            attempt = terminal.start_attempt(
                "capture", samples=samples, seconds=seconds, to_enrol=to_enrol
            )
            return captured(attempt, on_hint)
        case {"command": "picture"}:
            preview = terminal.preview()
            return preview and measure_picture(preview.frame, preview.hint)
        case {"command": "unlock", "operator": str(operator), "seconds": seconds}:
            terminal.unlock(operator, seconds)
        case {"command": "lockdown", "operator": str(operator)}:
            terminal.lockdown(operator)
        case {"command": "release", "operator": str(operator)}:
            terminal.release(operator)
        case {"command": "status"}:
            pass
        case _:
            raise BadInput("the daemon does not know that command: restart it after an upgrade")
    return terminal.health()
