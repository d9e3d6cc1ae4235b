"""Every matcher on every protocol, beside the peer; and what enrolment and capture refused."""

from collections import Counter

from benchmarks.accuracy.markdown import prose, table
from benchmarks.accuracy.peer_scores import peer_scores
from benchmarks.accuracy.raw import eer_and_frr
from benchmarks.accuracy.study import MATCHERS, Study
from edge_ear.evaluation.metrics import measure


def matchers(study: Study) -> list[str]:
    scores = {name: study.scores(name) for name in study.protocols}
    everything = [[f"`{m}`", *(eer_and_frr(own[m]) for own in scores.values())] for m in MATCHERS]
    everything.append(["peer", *map(eer_and_frr, peer_scores(study).values())])
    best = []
    for name, own in scores.items():
        found = measure(own["auto"])
        rates = (rate.percent() for rate in (found.eer, found.frr_at_fmr, found.rank1))
        best.append([f"`{name}`", *rates, found.auc.number(), found.decidability.number(1)])
    return [
        "## Every matcher",
        prose("""The equal error rate (EER), then the false rejections (FRR) where 0.1% of strangers
            pass, in percent. On pictures, `neural` is the same as `auto`."""),
        table(["Matcher", *(f"`{name}`" for name in scores)], everything),
        prose("""The peer (`benchmarks/peer.py`) is Castrillón-Santana's public pair of ear
            cascades, then SIFT with RANSAC. Where its cascades find nothing it takes the whole
            picture."""),
        "`auto`, with intervals:",
        table(["Protocol", "EER", "FRR", "Rank-1", "AUC", "Decidability"], best),
    ]


def _counted(reasons: dict[str, str]) -> str:
    return ", ".join(f"{n} `{why}`" for why, n in Counter(reasons.values()).most_common()) or "none"


def failures(study: Study) -> list[str]:
    rows, refused, enrolled = [], 0, 0
    for name in study.protocols:
        scores = study.scores(name)["auto"]
        refused += len(study.refused(name))
        enrolled += scores.enrolled.sum()
        rows.append(
            [
                f"`{name}`",
                f"{len(scores.unenrolled)} of {len(scores.people)}",
                f"{(~scores.acquired).sum()} of {len(scores.probes)}",
                _counted(scores.failures),
                _counted(study.refused(name)),
            ]
        )
    headings = [
        "People not enrolled",
        "Probes not acquired",
        "Unusable files",
        "Enrolments refused",
    ]
    return [
        "## Failures to enrol and acquire",
        table(["Protocol", *headings], rows),
        prose(f"""The checks for a duplicate ear and for mixed people refused {refused} of
            {enrolled} honest enrolments. Anyone so refused was enrolled with the override,
and is in every figure here."""),
    ]
