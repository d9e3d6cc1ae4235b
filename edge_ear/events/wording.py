"""Events as people read them."""

from datetime import datetime

from edge_ear.events.event import DECISIONS, Event
from edge_ear.events.kinds import Kind
from edge_ear.events.reasons import Reason

_SHOWN_APART = {"at", "reason", "message", "happened", "terminal_seq"}
_OF_A_DECISION = {"accepted", "threshold", "frames", "depth_check", "via", "score", "matcher"}


def wording_table() -> dict[str, dict[str, str]]:
    """For the pages, which show the same words as the command line."""
    return {
        "kinds": {kind.value: kind.words for kind in Kind},
        "reasons": {reason.value: reason.words for reason in Reason},
    }


def describe(event: Event, *, names: bool = True) -> str:
    """One line. Without `names` it is fit for a journal, which erasure cannot reach."""
    details = event.details
    when = f"{datetime.fromtimestamp(event.time):%Y-%m-%d %H:%M:%S}"
    words = [f"{details['at']:7.1f}s" if isinstance(details.get("at"), float) else when]
    words.append(Kind.in_words(event.event).lower())
    hidden = set(_SHOWN_APART)
    if event.remote:
        hidden.add("terminal")
        words.append(f"at {event.door}")
    if event.person_id:
        words.append(_who(event, names))
    if details.get("reason") not in (None, Reason.MATCH):
        words.append(Reason.in_words(str(details["reason"])))
    if event.event in DECISIONS:
        hidden |= _OF_A_DECISION
        words.append(_score(details.get("score"), details.get("threshold")))
    if not names:
        hidden |= {"card"} if event.person_id is None else set(details)
    words += [
        f"{name}={round(value, 2) if isinstance(value, float) else value}"
        for name, value in details.items()
        if name not in hidden and value is not None
    ]
    words.append(str(details.get("message", "")))
    return "  ".join(" ".join(word.splitlines()) for word in words if word)


def _who(event: Event, names: bool) -> str:
    short_id = str(event.person_id)[:8]
    if not names:
        return f"person {short_id}"
    if event.person and event.number:
        return f"{event.person} ({event.number})"
    return event.person or f"(removed {short_id})"


def _score(score: object, threshold: object) -> str:
    if not isinstance(score, float | int) or not (score or threshold):
        return ""
    needs = f", needs {threshold:.1f}" if isinstance(threshold, float | int) else ""
    return f"(score {score:.1f}{needs})"
