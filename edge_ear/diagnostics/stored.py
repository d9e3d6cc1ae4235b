"""Checks on the key, the gallery, and how well its people can be told apart."""

from collections.abc import Iterator

from edge_ear.diagnostics.finding import Finding
from edge_ear.gallery import Gallery, set_aside
from edge_ear.settings import Settings

_KEPT = {"passphrase": "under a passphrase", "tpm": "sealed to the TPM", "otp": "sealed to this Pi"}


def check_key(gallery: Gallery, settings: Settings, guards_a_door: bool) -> Iterator[Finding]:
    path, kept_under = gallery.key.path, gallery.key.kept_under
    if path.stat().st_mode & 0o077:
        yield Finding("key", "failed", f"others can read {path}", f"chmod 600 {path}")
    elif kept_under and (left := set_aside.bare_keys(gallery.folder)):
        detail = f"{left[0].name} is a bare key to a whole gallery"
        yield Finding("key", "failed", detail, "run `edge-ear setup`")
    elif kept_under or settings.storage.key_file or not guards_a_door:
        yield Finding("key", "ok", _KEPT.get(kept_under or "", f"bare, in {path}"))
    else:
        detail = "it lies beside the gallery, so a stolen SD card gives away everyone's ears"
        yield Finding("key", "warning", detail, "run `edge-ear setup`")


def check_gallery(gallery: Gallery) -> Iterator[Finding]:
    problems = gallery.upkeep.check()
    for problem in problems:
        yield Finding("gallery", "failed", problem, "run `edge-ear restore` with a backup")
    if not problems:
        detail = f"{gallery.people.count()} enrolled; it and its log are intact"
        yield Finding("gallery", "ok", detail)


def check_site(gallery: Gallery, settings: Settings) -> Iterator[Finding]:
    from edge_ear.recognizer import Recognizer  # the other checks need no OpenCV

    site = Recognizer(gallery, settings.recognition.matcher, settings).check_site()
    if site.rate is None:
        yield Finding("site", "ok", "too few people are enrolled to measure false accepts")
        return
    detail = (
        f"{site.accepted:,} of {site.comparisons:,} comparisons between different people pass "
        f"({site.rate:.3%}; the setting is {site.promised:.3%})"
    )
    if site.raised_by:
        detail += f", with the threshold raised by {site.raised_by:.1f} for this site"
    expected = site.promised * site.comparisons
    if site.raised_by or site.accepted > expected + 3 * expected**0.5:  # more than chance explains
        remedy = "people here are more alike than usual: enrol them with bare ears, in good light"
        yield Finding("site", "warning", detail, remedy)
    else:
        yield Finding("site", "ok", detail)
    for pair in site.lookalikes:
        detail = f"{' and '.join(pair.people)} look alike (score {pair.score:.1f})"
        remedy = "if they are one person, remove one; if not, enrol both again with bare ears"
        yield Finding("site", "warning", detail, remedy)
