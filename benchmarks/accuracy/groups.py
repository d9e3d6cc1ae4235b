"""Error rates of `auto` by the gender and ethnicity that the London set records."""

import csv
from dataclasses import replace

import numpy as np

from benchmarks.accuracy.markdown import prose, table
from benchmarks.accuracy.study import Study
from edge_ear.evaluation.metrics import measure
from edge_ear.evaluation.scores import Scores


def within(scores: Scores, group: set[str]) -> Scores:
    rows = [row for row, probe in enumerate(scores.probes) if probe.person in group]
    columns = [column for column, person in enumerate(scores.people) if person in group]
    return replace(
        scores,
        people=[scores.people[column] for column in columns],
        probes=tuple(scores.probes[row] for row in rows),
        matrix=scores.matrix[np.ix_(rows, columns)],
    )


def _london_people(study: Study) -> dict[str, dict[str, str]]:
    with (study.data / "london-people.csv").open() as file:
        return {f"london-{row['face_id']}": row for row in csv.DictReader(file)}


def refused(study: Study, protocol: str, gender: str) -> float:
    """The share of one gender's probes that `verify` refuses."""
    people = _london_people(study)
    group = {person for person, row in people.items() if row["face_gender"] == gender}
    scores = within(study.scores(protocol)["auto"], group)
    return float((scores.matrix[scores.is_genuine] < scores.threshold).mean())


def section(study: Study) -> list[str]:
    people, rows = _london_people(study), []
    for name in ("london-terminal", "london-cross-pose"):
        everyone = study.scores(name)["auto"]
        for column in ("face_gender", "face_eth"):
            for value in sorted({people[person][column] for person in everyone.people}):
                group = {person for person in everyone.people if people[person][column] == value}
                found = measure(within(everyone, group))
                rates = (found.fta.percent(), found.frr.percent(), found.fmr.percent(2))
                label = value.replace("_", " ")
                rows.append([f"`{name}`", label, len(group), *rates, found.eer.percent()])
    return [
        "## By gender and ethnicity",
        prose("""`auto` at the default threshold with everyone enrolled. The groups are the London
            set's own labels, and impostors are of the same group. Most groups are too small to show
            a difference, or to rule one out."""),
        table(["Protocol", "Group", "People", "FTA", "FRR", "FMR", "EER"], rows),
    ]
