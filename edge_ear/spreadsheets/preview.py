"""A sheet as a page shows it: its columns and their meanings, even while they refuse the file."""

from typing import Any

from edge_ear.spreadsheets.applying import Plan
from edge_ear.spreadsheets.columns import COLUMNS, NeedsMapping

ROWS_SHOWN = 2000


def preview_of(outcome: Plan | NeedsMapping) -> dict[str, Any]:
    """Plain JSON. With `ready` false, a column or a value must be mapped before anything more."""
    if isinstance(outcome, NeedsMapping):
        unknown = {"ready": False, "unknown_values": outcome.values, "counts": None, "rows": []}
        return unknown | _columns(outcome.columns, outcome.examples)
    steps = [step for step in outcome.steps if step.action != "same" or step.kept]
    steps.sort(key=lambda step: step.action == "add")  # what takes access away is never cut off
    rows = [step.as_dict() for step in steps[:ROWS_SHOWN]]
    known = {"ready": True, "unknown_values": {}, "counts": outcome.counts(), "rows": rows}
    return known | _columns(outcome.sheet.columns, outcome.sheet.examples)


def _columns(columns: dict[str, str | None], examples: dict[str, list[str]]) -> dict[str, Any]:
    listed = [{"heading": h, "column": c, "examples": examples[h]} for h, c in columns.items()]
    return {"columns": listed, "targets": list(COLUMNS)}
