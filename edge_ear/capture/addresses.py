"""A network camera's address. Its login, path and query may each hold a password."""

import re
from ipaddress import ip_address
from urllib.parse import quote

from edge_ear.errors import BadInput

_HOST = r"(?P<place>(?P<host>[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?)(?P<rest>[/?#].*)?"
_AS_WRITTEN = re.compile(rf"(?:(?P<login>[^/?#]*)@)?{_HOST}", re.DOTALL)
_WITH_RAW_PASSWORD = re.compile(rf"(?P<login>[^/?#:]*:.*)@{_HOST}", re.DOTALL)


def is_stream(source: str) -> bool:
    return source.lower().startswith(("rtsp://", "rtsps://"))


def _is_surely_a_host(text: str) -> bool:
    try:
        return bool(ip_address(text.strip("[]")))
    except ValueError:
        return False


def _parts(address: str) -> re.Match[str] | None:
    """None if there is no telling the password from the host."""
    written, raw = _AS_WRITTEN.fullmatch(address), _WITH_RAW_PASSWORD.fullmatch(address)
    if written is None:
        # With two candidates, the "host" could be the end of a password in the path.
        hosts = re.findall(r"@[\w.:\[\]-]+[/?#].*@", address)
        return None if hosts else raw
    if "=" in (written["login"] or "").partition(":")[0]:  # fields, and no user's name
        return None
    if raw is None or raw.groupdict() == written.groupdict():
        return written
    in_the_path = re.search(r"\w{4}=[^&]*@", written["rest"] or "")  # as in password=a@b
    return written if in_the_path or _is_surely_a_host(written["host"]) else None


def stream_url(source: str) -> str:
    """With the characters of its login that would end a URL's host percent-encoded."""
    scheme, _, address = source.partition("://")
    if not (parts := _parts(address)):
        raise BadInput(
            "the camera's address is unclear: write rtsp://USER:PASSWORD@HOST:PORT/PATH, and "
            "percent-encode the password (# is %23, / is %2F, ? is %3F and @ is %40)"
        )
    login = f"{quote(parts['login'], safe=':%')}@" if parts["login"] else ""
    return f"{scheme.lower()}://{login}{parts['place']}{parts['rest'] or ''}"


def shown(source: str) -> str:
    """What may be printed of a source: of an address, only the host and port."""
    _, is_url, address = source.partition("://")
    if is_url and (parts := _parts(address)):
        return parts["place"]
    return "that address" if is_url or re.search(r":.*@|[?&/]\w+=", source) else source
