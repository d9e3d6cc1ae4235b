"""Wiegand: cards of 26, 34, 35 and 37 bits, and keys in bursts of 4 or 8 bits."""

from typing import Literal, NamedTuple

DATA_BITS = {26: 24, 34: 32, 35: 32, 37: 35}
KEYS = "0123456789*#"


class Read(NamedTuple):
    """A card's number, a key, or what was wrong with a message."""

    kind: Literal["card", "key", "bad_read"]
    text: str


def _even(bits: str) -> str:
    return str(bits.count("1") % 2)


def _odd(bits: str) -> str:
    return _even(bits + "1")


def _two_of_three(bits: str) -> str:
    return "".join(bit for place, bit in enumerate(bits) if place % 3 != 2)


def encode(number: int, length: int) -> str:
    """The number's bits with the parity bits of the format of that length."""
    size = DATA_BITS[length]
    if not 0 <= number < 1 << size:
        raise ValueError(f"does not fit {length} bits")
    data = format(number, f"0{size}b")
    if length == 35:  # HID's Corporate 1000, in which each parity bit covers the one before
        bits = _even(_two_of_three(data)) + data
        bits += _odd(_two_of_three(bits))
        return _odd(bits) + bits
    half = (size + 1) // 2  # with 37 bits, the middle one is in both halves
    return _even(data[:half]) + data + _odd(data[-half:])


def decode(bits: str) -> Read:
    if len(bits) in DATA_BITS:
        number = int(bits[-1 - DATA_BITS[len(bits)] : -1], 2)
        intact = encode(number, len(bits)) == bits
        return Read("card", str(number)) if intact else Read("bad_read", "parity")
    if len(bits) in (4, 8):
        key = int(bits[-4:], 2)
        intact = len(bits) == 4 or int(bits[:4], 2) == key ^ 0xF
        return Read("key", KEYS[key]) if intact and key < len(KEYS) else Read("bad_read", "key")
    return Read("bad_read", "length")
