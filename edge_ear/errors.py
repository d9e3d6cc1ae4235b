"""Every error that edge-ear raises on purpose."""


class EdgeEarError(Exception):
    """The base of all our errors. The message is one line that a user can act on."""

    exit_code = 4


class _WithReason(EdgeEarError):
    """Carries a code beside its message; both are in `args`, so it crosses processes."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


class BadInput(EdgeEarError):
    """A file, name or setting that cannot be used as it is."""

    exit_code = 2


class UnknownPerson(BadInput):
    """Nobody of that name is enrolled."""


class AmbiguousPerson(BadInput):
    """A name or number fits several people, whom the message lists."""


class AlreadyTaken(BadInput):
    """A name, number, card or PIN is already someone else's."""


class StaleChange(BadInput):
    """Somebody else has changed the same thing since its author read it."""


class StaleBackup(BadInput):
    """A backup may hold access that was taken away since, and nothing here can tell."""


class EnrolmentRefused(_WithReason):
    """The ears are usable but would put the wrong person in the gallery.

    `reason` is `duplicate` (already another person's ear) or `mixed_people`.
    """

    exit_code = 1


HINTS = {
    "no_ear": "no ear found: show the side of the head to the camera",
    "too_far": "the ear is too far away: come closer",
    "blurred": "the ear is blurred: hold still, or check the focus",
    "too_dark": "the ear is too dark: add light",
    "too_bright": "the ear is washed out: use less light",
    "covered": "the ear is covered: move hair, a hat or an earbud away",
    "turned_away": "the ear is turned away: face it straight at the camera",
    "cut_off": "the ear is partly outside the picture: move it to the middle",
}
_ADVICE = HINTS | {"crowded": "the picture shows two people's ears: crop it to one"}


class NoUsableEar(_WithReason):
    """Nothing is broken, but the person must try again. `reason` is a code, as in `HINTS`."""

    exit_code = 3

    def __init__(self, reason: str = "no_ear", message: str | None = None) -> None:
        super().__init__(reason, message or _ADVICE[reason])


class DeviceFault(EdgeEarError):
    """A camera, pin, reader or model is missing or broken."""


class StorageFault(_WithReason):
    """The gallery cannot be read or written. `reason` is a code for the alarm."""
