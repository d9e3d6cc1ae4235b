"""Whether phones may connect, and where. A command asks for it, and the running server answers."""

import secrets
import time
from ipaddress import ip_address
from typing import TYPE_CHECKING, NamedTuple

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.web.phones.certificate import fingerprint_for

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

ANSWER_SECONDS = 30
_WANTED, _ANSWER = "web/phones", "web/phones-answer"


class Opening(NamedTuple):
    """A request to listen on an address. `id` tells the answer to it from an earlier one's."""

    id: str
    address: str
    fingerprint: str


def local_address() -> str:
    """This machine's private IPv4 address, a wireless one if it has several."""
    import ifaddr

    found = [
        (not adapter.name.startswith(("wl", "ap")), one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str) and _is_local(one.ip)
    ]
    if not found:
        raise DeviceFault(
            "this machine is on no local network: start its hotspot, join the phone's, "
            "or give --address"
        )
    return min(found, key=lambda entry: entry[0])[1]


def _is_local(text: str) -> bool:
    address = ip_address(text)
    return address.is_private and not (address.is_loopback or address.is_link_local)


class PhoneAccess:
    """Kept in the gallery, so phones can connect again after a restart."""

    def __init__(self, gallery: "Gallery") -> None:
        self.certificate = gallery.folder / "phones.pem"
        self._gallery, self._state = gallery, gallery.state

    def wanted(self) -> Opening | None:
        stored = self._state.get(_WANTED)
        return Opening(*stored) if stored else None

    def open(self, address: str) -> Opening:
        try:
            if ip_address(address).is_unspecified:
                raise ValueError
        except ValueError:
            message = f"{address[:70]!r} is not an address of this machine, such as 192.168.4.1"
            raise BadInput(message) from None
        opening = Opening(secrets.token_hex(8), address, fingerprint_for(address, self.certificate))
        with self._gallery.transaction():
            self.close()
            self._state.put(_WANTED, opening)
        return opening

    def close(self) -> None:
        self._gallery.revoke(_WANTED)

    def answer(self, opening: Opening, url: str | None, trouble: str | None) -> None:
        if self._state.get(_ANSWER) != [opening.id, url, trouble]:
            self._state.put(_ANSWER, [opening.id, url, trouble])

    def await_url(self, opening: Opening) -> str:
        """Once the server listens. If it does not, the request is withdrawn."""
        deadline = time.monotonic() + ANSWER_SECONDS
        trouble = "the running edge-ear serves no pages: set web.enabled = true, and restart it"
        while time.monotonic() < deadline:
            answered, url, said = self._state.get(_ANSWER, [None] * 3)
            if answered == opening.id and url:
                return url
            if answered == opening.id:
                trouble = said
                break
            time.sleep(0.1)
        self.close()
        raise DeviceFault(trouble)
