"""The canonical forms of names, numbers and notes."""

import re
import unicodedata

from edge_ear.errors import BadInput

MAX_NAME_LENGTH = 100
MAX_NUMBER_LENGTH = 64
MAX_NOTE_LENGTH = 500

# Controls, lone surrogates, and what can hide or reorder text. Joiners stay: Persian needs them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u2028-\u202e\u2060\u2066-\u2069\ufeff]"
)
# Unicode's Default_Ignorable_Code_Point: what takes no room on a screen.
_INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# What word processors and phones put in place of the typed character.
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u02bc\u2010\u2011\u2013", "'''---")


def clean_text(text: str, what: str, limit: int = MAX_NOTE_LENGTH) -> str:
    """One line in NFC, with single spaces."""
    if not isinstance(text, str):
        raise BadInput(f"{what} must be text, not {type(text).__name__}")
    text = unicodedata.normalize("NFC", text.strip())
    if len(text) > limit:
        raise BadInput(f"{what} has at most {limit} characters")
    if _UNPRINTABLE.search(text):
        raise BadInput(f"{what} cannot hold control characters, as {text!r} does")
    return " ".join(text.split())


def clean_name(text: str, what: str = "a name", limit: int = MAX_NAME_LENGTH) -> str:
    name = clean_text(text, what, limit)
    if not name_key(name):
        raise BadInput(f"{what} cannot be empty")
    return name


def clean_number(text: str) -> str:
    """The site's own number for a person. It is text, so 007 and 7 are two numbers."""
    return clean_name(text, "a person's number", MAX_NUMBER_LENGTH)


def name_key(text: str) -> str:
    """Equal for text that differs only in case, spacing, encoding or invisible characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _INVISIBLE.sub("", text)).casefold()
        text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    return " ".join(text.casefold().split())
