"""The top of the page: what somebody who is choosing a door needs, on one screen."""

from benchmarks.accuracy import groups, shared
from benchmarks.accuracy.defaults import Claims, attempts
from benchmarks.accuracy.markdown import counted, prose, table
from benchmarks.accuracy.owners import LARGE_SITE, outcomes
from benchmarks.accuracy.study import PROTOCOLS, UNSEEN_CAMERAS, Study
from edge_ear.evaluation.open_set import Tally


def _share(tally: Tally, digits: int = 1) -> str:
    return f"{tally.estimate().value:.{digits}%}"


def _point(text: str) -> str:
    return prose(f"- {text}", indent="  ")


def _situations(study: Study) -> str:
    rows = []
    for name in study.protocols:
        own, claims = outcomes(study, name), Claims.of(study.scores(name)["auto"])
        refused = (tally.estimate().percent() for tally in (own.verify, own.identify))
        rows.append([f"{PROTOCOLS[name]} (`{name}`)", *refused, counted(claims.strangers)])
    headings = ["Owners refused with a card or PIN", "Owners refused by ear alone"]
    return table(["Situation", *headings, "Strangers accepted with another's card"], rows)


def _points(study: Study) -> list[str]:
    door = outcomes(study, "london-terminal")
    _, (_, worst) = max(
        (item for item in shared.claims(study).items() if item[1][1].strangers.wrong),
        key=lambda item: item[1][1].strangers.estimate().value,
    )
    women, men = (groups.refused(study, "london-cross-pose", g) for g in ("female", "male"))
    small = [
        tally
        for name in UNSEEN_CAMERAS
        if name in study.protocols
        for own in [attempts(study, name)["auto"]]
        for tally in (own.one.strangers, own.two.strangers, own.among_two.false_positives)
    ]
    points = [
        f"""**A large site needs more than one photo.** Among {LARGE_SITE:,} people, by ear alone,
        {_share(door.photo_at_large_site)} of single photos at a door would score too low, and
        {_share(door.attempt_at_large_site)} of attempts that pool two. A door pools the frames of a
        whole visit: see [scoring.md](scoring.md).""",
        f"""**Hearing aids, earrings, blur and shadows.** With the same one drawn on owner and
        stranger, at most {_share(worst.strangers, 2)} of strangers passed. More kinds are
        [below](#when-owner-and-stranger-share-something).""",
        f"""**Women and men.** With the head turned, {women:.0%} of women's photos were refused and
        {men:.0%} of men's. Too few people were tried to show that the 0.1% holds within
        [each ethnic group](#by-gender-and-ethnicity).""",
        """**Try it at your own door** with [`edge-ear evaluate`](evaluation.md). These sets are
        small, and only the web photos span different days, so the other rows flatter a real
        door. A photo of an ear fools a 2D camera: see [depth.md](depth.md).""",
    ]
    if small:
        passed = [wrong for tally in small for wrong in tally.wrong]
        points.insert(
            0,
            f"""**A small site on a new camera.** With one or two people enrolled,
            {sum(passed)} of {len(passed):,} strangers' attempts passed.""",
        )
    return points


def section(study: Study) -> list[str]:
    return [
        prose("""By default edge-ear sets its threshold so that about one stranger in 1,000 (0.1%)
            passes, at most. A poor view then turns more owners away. This is what one photo gave,
            with 15 to 51 people enrolled. Brackets hold 95% intervals."""),
        _situations(study),
        "\n".join(map(_point, _points(study))),
    ]
