"""JSON for what comes by the million, such as events.

msgspec is several times faster than `json`, but stricter: it refuses a file name's undecodable
bytes, and the NaN that earlier versions stored. `json` takes over for those.
"""

import json
from typing import Any

import msgspec


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


_encode, _decode = msgspec.json.Encoder(enc_hook=_plain).encode, msgspec.json.Decoder().decode
_encode_ascii = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def dump(value: Any) -> bytes:
    """As compact UTF-8. An array becomes a list, NaN null, and any other object text."""
    try:
        return _encode(value)
    except (UnicodeEncodeError, TypeError):
        return _encode_ascii(value).encode()


def dump_exactly(values: tuple[str | int | None, ...]) -> bytes:
    """Byte for byte as `json` writes them, for what a key or a MAC is bound to."""
    text = dump(values)
    return text if text.isascii() and 0x7F not in text else _encode_ascii(values).encode()


def load(text: bytes) -> Any:
    """Raises ValueError if it is not JSON."""
    try:
        return _decode(text)
    except ValueError:
        return json.loads(text)
