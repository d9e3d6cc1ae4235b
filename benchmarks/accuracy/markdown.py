import textwrap
from collections.abc import Iterable

from edge_ear.evaluation.open_set import Tally


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [list(headings), *map(list, rows)]
    lines.insert(1, ["---"] * len(lines[0]))
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def prose(text: str, indent: str = "") -> str:
    return textwrap.fill(
        " ".join(text.split()), 100, subsequent_indent=indent, break_on_hyphens=False
    )


def counted(tally: Tally) -> str:
    wrong, tried = sum(tally.wrong), len(tally.wrong)
    if not tried:
        return "not measured"
    return f"{wrong} of {tried:,}" + (f" ({wrong / tried:.2%})" if wrong else "")


def percent(share: float) -> str:
    return "-" if share != share else f"{100 * share:.1f}"
