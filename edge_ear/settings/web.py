import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from edge_ear.errors import BadInput
from edge_ear.settings.schema import setting


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def check_private_url(url: str, what: str) -> None:
    """For an address that ears or names are sent to."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname or "", parts.port
    except ValueError as error:
        raise BadInput(f"{what} has a host or port that cannot be read") from error
    if not host or not (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host))):
        raise BadInput(f"{what} must start with https://, unless it is on loopback")


def _origin(text: str) -> str:
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?/?", text.lower())
    if found is None:
        raise BadInput(
            f"web.allowed_origins: write each like https://till.example.com:8443, with no path "
            f"and no *, not {text[:70]!r}"
        )
    scheme, host, port = found.groups("")
    usual = port == (":443" if scheme == "https" else ":80")
    return f"{scheme}://{host}{'' if usual else port}"


@dataclass(frozen=True)
class DepthHostSettings:
    url: str | None = setting(
        None,
        "Another edge-ear host that matches this terminal's 3D scans. While it is away, every "
        "attempt with a scan is denied.",
        example="https://matcher.local:8420",
    )
    token_file: Path | None = setting(
        None, "Holds a token of that host's with the right `depth`.", example="depth.token"
    )
    certificate: Path | None = setting(
        None,
        "That host's certificate, or its authority's, if no public authority signed it.",
        example="matcher.crt",
    )

    def __post_init__(self) -> None:
        if self.url is None:
            return
        check_private_url(self.url, "web.depth_host.url")
        if self.token_file is None:
            raise BadInput("web.depth_host.url needs web.depth_host.token_file")


@dataclass(frozen=True)
class WebSettings:
    enabled: bool | None = setting(
        None,
        "Whether `run` serves the API and pages. If unset, it does so for a live camera when the "
        "web extra is installed and the port is free.",
        example=True,
    )
    host: str = setting(
        "127.0.0.1", "The address to listen on. Any but loopback needs a certificate and key."
    )
    port: int = setting(8420, "The port to listen on. 0 takes any free one.", within=(0, 65535))
    certificate: Path | None = setting(None, "A PEM certificate, for TLS.", example="web.crt")
    key: Path | None = setting(None, "The certificate's private key.", example="web.key")
    phone_port: int = setting(
        8421, "Where phones connect, once `edge-ear phone` has been run.", within=(0, 65535)
    )
    max_upload_mb: int = setting(50, "The most that one request may upload.", within=(1, 200))
    uploads_per_minute: int = setting(
        600, "How often one token or operator may upload.", within=(1, 1_000_000)
    )
    console_idle_seconds: int = setting(
        900, "An operator who does nothing for this long is signed out.", within=(10, 86400)
    )
    handheld_idle_seconds: int = setting(
        120, "The handheld page locks after this long without a touch.", within=(5, 86400)
    )
    allowed_origins: tuple[str, ...] = setting(
        (),
        "Other sites whose pages may call the API from a browser, such as "
        '"https://till.example.com". They still need a token.',
    )
    kiosk_shows_name: bool = setting(True, "Whether the kiosk greets an accepted person by name.")
    kiosk_wording: Path | None = setting(
        None, "A translation of the kiosk's words: see docs/kiosk.md.", example="kiosk-de.toml"
    )
    language: str = setting(
        "en", "The kiosk's language, such as es, fr or ar. Operators choose their own."
    )
    translations: Path | None = setting(
        None,
        "A folder of more translations, such as de.po: see docs/kiosk.md.",
        example="translations",
    )
    depth_host: DepthHostSettings = field(default_factory=DepthHostSettings)

    @property
    def origins(self) -> list[str]:
        """`allowed_origins`, as a browser writes them."""
        return [_origin(text) for text in self.allowed_origins]

    def __post_init__(self) -> None:
        for text in self.allowed_origins:
            _origin(text)
        if (self.certificate is None) != (self.key is None):
            raise BadInput("web.certificate and web.key go together: set both")
        if self.certificate is None and not is_loopback(self.host):
            raise BadInput(
                f"web.host = {self.host!r} is beyond this machine, so it needs TLS: "
                "set web.certificate and web.key"
            )
