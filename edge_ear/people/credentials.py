"""The canonical forms of cards and PINs."""

import re

from edge_ear.errors import BadInput

_PLAIN = re.compile(r"[0-9A-F]{1,64}")
_BYTE_BY_BYTE = re.compile(r"[0-9A-F]{2}([-: ][0-9A-F]{2}){3,}")
_FACILITY_AND_NUMBER = re.compile(r"([0-9]{1,5}) ?[-:/] ?([0-9]{1,5})")


def clean_card(text: str) -> str:
    """Decimal or hex digits, in upper case and with no leading zeros.

    `facility:number`, as printed on Wiegand cards, becomes the one number that the reader sends.
    """
    if not isinstance(text, str):
        raise BadInput(f"a card number must be text, not {type(text).__name__}")
    card = text.strip().upper()
    if _BYTE_BY_BYTE.fullmatch(card):
        card = re.sub(r"[-: ]", "", card)
    pair = _FACILITY_AND_NUMBER.fullmatch(card)
    if pair and max(int(pair[1]), int(pair[2])) <= 0xFFFF:
        return str(int(pair[1]) << 16 | int(pair[2]))
    if "," in card:
        raise BadInput(
            f"{text[:70]!r} could be one card or several: write one card with no commas, "
            "such as 1234567 or 77:30211, and give several cards separately"
        )
    if not _PLAIN.fullmatch(card):
        raise BadInput(
            f"{text[:70]!r} is not a card number: give up to 64 decimal or hex digits, "
            "or facility:number with each up to 65535"
        )
    return card.lstrip("0") or "0"


def clean_pin(text: str) -> str:
    if not isinstance(text, str) or not re.fullmatch(r"[0-9]{4,12}", text.strip()):
        raise BadInput("a PIN is 4 to 12 digits")
    return text.strip()
