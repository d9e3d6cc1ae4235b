"""The 3D matcher of another edge-ear host. Any failure is a DeviceFault, never a score."""

import ssl
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

import httpx
import numpy as np

from edge_ear import matchers
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.matchers.base import Matcher
from edge_ear.settings.web import DepthHostSettings
from edge_ear.types import Sample
from edge_ear.web import depth_wire as wire

SECONDS_A_TEMPLATE = 0.005


class RemoteMatcher(Matcher):
    """The host keeps nothing, and must have the model that scores here assume."""

    name = "surface"

    def __init__(self, settings: DepthHostSettings, timeout: float) -> None:
        assert settings.url and settings.token_file
        try:
            token = settings.token_file.read_text("utf-8-sig").strip()
            headers = httpx.Headers({"Authorization": f"Bearer {token}"}, "ascii")
            trust = ssl.create_default_context(cafile=settings.certificate)
        except (OSError, UnicodeError) as error:
            raise BadInput(
                f"web.depth_host: cannot read token_file or certificate: {error}"
            ) from error
        if not token or not token.isprintable():
            raise BadInput(f"{settings.token_file} must hold the token alone, on one line")
        self._timeout = timeout
        self.fingerprint = matchers.load(self.name).fingerprint
        self._host = httpx.URL(settings.url).netloc.decode()
        self._http = httpx.Client(
            base_url=settings.url,
            headers=headers,
            params={"model": self.fingerprint},
            verify=trust,
            trust_env=False,  # no scan goes to a proxy
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def template(self, sample: Sample) -> np.ndarray:
        if sample.cloud is None or not len(sample.cloud):
            return np.empty(0, np.int16)
        return self._ask("template", sample.cloud.astype(wire.POINT).tobytes(), wire.TEMPLATE)

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        scores = np.full(len(gallery), -np.inf)
        for start in range(0, len(gallery) if probe.size else 0, wire.MOST_TEMPLATES):
            part = gallery[start : start + wire.MOST_TEMPLATES]
            answer = self._ask(
                "compare", wire.pack_templates([probe, *part]), wire.SCORE, len(part)
            )
            if len(answer) != len(part) or not (answer <= 1.001).all():
                raise self._fault("sent scores that cannot be right")
            scores[start : start + len(part)] = answer
        return scores

    def _ask(self, duty: str, body: bytes, kind: str, templates: int = 0) -> np.ndarray:
        headers = {"Content-Type": wire.MEDIA_TYPE}
        seconds = self._timeout + SECONDS_A_TEMPLATE * templates
        try:
            response = self._http.post(
                f"/v1/depth/{duty}", content=body, headers=headers, timeout=seconds
            )
        except httpx.HTTPError as error:
            raise self._fault(f"is away ({str(error) or type(error).__name__})") from error
        if response.status_code == 200 and response.headers.get("content-type") == wire.MEDIA_TYPE:
            with suppress(BadInput):
                return wire.numbers(response.content, kind)
        raise self._fault(f"answered {response.status_code}: {response.text[:200]!r}")

    def _fault(self, what: str) -> DeviceFault:
        return DeviceFault(f"the 3D host {self._host} {what}")
