"""Tells what a sheet changes."""

from edge_ear.cli.output import Output, counted, shown
from edge_ear.spreadsheets import Plan, Step

_VERBS = {"add": "add", "change": "change", "missing": "suspend, as not on the sheet,"}
_ADDED_SHOWN = 200


def _line(step: Step) -> str:
    parts = []
    for name, (old, new) in step.differences().items():
        if step.action != "add":
            parts.append(f"{name.replace('_', ' ')} {shown(old)} -> {shown(new)}")
        elif name not in ("name", "number"):
            parts.append(f"{name.replace('_', ' ')} {shown(new)}")
    return f"{_VERBS[step.action]} {step.label}: {'; '.join(parts)}"


def tell(out: Output, plan: Plan, dry_run: bool) -> None:
    """A dry run lists every change. A real one leaves out a long list of new people."""
    for heading, column in plan.sheet.columns.items():
        if column == "ignore":
            out.note(f"ignoring the column {heading!r}")
    counts = plan.counts()
    for step in plan.steps:
        listed = step.change and (
            dry_run or (step.action != "add" or counts["add"] <= _ADDED_SHOWN)
        )
        if dry_run and (step.action != "same" or step.kept):
            out.emit({"event": "row", **step.as_dict()})
        if listed:
            out.say(_line(step))
        if step.action == "removed":
            out.note(
                f"{step.label} was removed or renamed: if this is someone new, use `people add`"
            )
        if step.kept:
            kept = ", ".join(step.kept).replace("_", " ")
            out.note(f"{step.label}: kept what the sheet would lift ({kept}); --lift allows it")
    people = len(plan.sheet.rows)
    text = f"read {counted(people, 'person', 'people')} from {plan.sheet.name}: "
    text += f"{counts['add']} new, {counts['change']} changed, {counts['same']} the same"
    text += f", {counts['missing']} missing and suspended" * bool(counts["missing"])
    text += ". This was a dry run, and nothing was changed" * dry_run
    out.emit({"event": "table", "people": people, **counts, "dry_run": dry_run}, text)
