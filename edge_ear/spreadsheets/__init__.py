"""HR sheets, in and out.

sheet = read_sheet(path, stored_mapping(gallery))
plan = plan_import(gallery, sheet)  # changes nothing
apply_plan(gallery, plan)
"""

from edge_ear.spreadsheets.applying import Plan, Step, TooManyMissing, apply_plan, plan_import
from edge_ear.spreadsheets.columns import COLUMNS, NeedsMapping, SheetMapping, stored_mapping
from edge_ear.spreadsheets.export import people_rows
from edge_ear.spreadsheets.preview import preview_of
from edge_ear.spreadsheets.reading import Row, Sheet, read_sheet

__all__ = [
    "COLUMNS",
    "NeedsMapping",
    "Plan",
    "Row",
    "Sheet",
    "SheetMapping",
    "Step",
    "TooManyMissing",
    "apply_plan",
    "people_rows",
    "plan_import",
    "preview_of",
    "read_sheet",
    "stored_mapping",
]
