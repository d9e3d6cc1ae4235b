"""Every link in the manual leads to a file, and to a heading of it if it names one."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("models/*.md"), *sorted(ROOT.glob("docs/**/*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them, with a count after a heading that is repeated."""
    seen = Counter()
    for token, inline in zip(tokens(page), tokens(page)[1:], strict=False):
        if token.type == "heading_open":
            text = "".join(part.content for part in inline.children).lower()
            anchor = re.sub(r"[^\w -]", "", text).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def links(page):
    for block in tokens(page):
        for token in block.children or [block]:
            yield from filter(None, (token.attrGet("href"), token.attrGet("src")))
            if token.type.startswith("html"):
                yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def targets(page):
    for link in links(page):
        if not (parts := urlsplit(link)).scheme:
            file = (page.parent / unquote(parts.path)).resolve() if parts.path else page
            yield link, file, unquote(parts.fragment)


def dead_links(page):
    return [
        link
        for link, file, anchor in targets(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_is_dead(page):
    assert dead_links(page) == []


def test_dead_links_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        '# `run`, then\n[a](#run-then) [b](page.md#gone) `[c](code.md)` <img src="gone.png">\n\n'
        "| x |\n|---|\n| [d](gone.md) |\n"
    )
    assert dead_links(page) == ["page.md#gone", "gone.png", "gone.md"]
