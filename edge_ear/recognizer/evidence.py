"""What some frames say about enrolled people, from the picture and from depth."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from edge_ear.matchers.base import Matcher
from edge_ear.recognizer.catalogue import Catalogue
from edge_ear.recognizer.scorer import picture_scores, surface_scores
from edge_ear.scoring.attempt import join_frames, join_sensors
from edge_ear.types import Sample

SCANS_COMPARED = 4
"""After a 2D search, only the best few people's scans are worth aligning."""


@dataclass(frozen=True)
class Evidence:
    """Scores by person id. With a `refusal`, nobody is accepted whatever they score."""

    frames: list[dict[str, float]] = field(default_factory=list)
    qualities: list[float] = field(default_factory=list)
    pooled: dict[str, float] = field(default_factory=dict)
    depth_check: str = "not_run"
    refusal: str | None = None

    def scores(self, allowance: float | None = None) -> dict[str, float]:
        """`allowance` is how many frames' chance they may use: their own, unless it is given."""
        allowance = len(self.frames) if allowance is None else allowance
        return join_frames(self.frames, self.qualities, self.pooled, allowance) if allowance else {}


def _depth_refusal(samples: Sequence[Sample], required: bool) -> tuple[str, str | None]:
    clouds = [sample.cloud for sample in samples if sample.cloud is not None]
    if required and len(clouds) < len(samples):
        return "not_run", "no_depth"
    if not clouds:
        return "not_run", None
    from edge_ear.vision.depth import depth_problem

    problem = next(filter(None, map(depth_problem, clouds)), None)
    if problem:
        return "failed", problem
    # Passed means that whichever frame decides was checked.
    return "passed" if len(clouds) == len(samples) else "not_run", None


@dataclass(frozen=True)
class Examiner:
    """Compares frames with people, by the matchers and the depth mode that were chosen.

    `pictures` is None for the `surface` matcher. `auto` lets scans count beside pictures.
    """

    catalogue: Catalogue
    pictures: Matcher | None
    scans: Matcher | None
    auto: bool
    depth_mode: str

    def examine(
        self, frames: Sequence[Sample], pool: Sequence[Sample], people: list[str] | None
    ) -> Evidence:
        """Each of `frames` alone, and `pool` as one. With no `people`, it is a search."""
        self.catalogue.refresh()
        check = "not_run"
        if self.depth_mode != "off":
            check, refusal = _depth_refusal(frames, self.depth_mode == "required")
            if refusal:
                return Evidence(depth_check=check, refusal=refusal)
        # Pictures pooled would go round the comparison of scans.
        pool = () if any(map(self._scan_counts, [*frames, *pool])) else pool
        pictures: list[dict[str, float]] = [{} for _ in frames]
        pooled: dict[str, float] = {}
        if self.pictures:
            pictures, pooled = picture_scores(self.catalogue, self.pictures, frames, pool, people)
        each = [self._with_scan(*pair, people) for pair in zip(frames, pictures, strict=True)]
        return Evidence(each, [frame.quality for frame in frames], pooled, check)

    def _scan_counts(self, sample: Sample) -> bool:
        fused = self.depth_mode == "fused" and self.auto and sample.cloud is not None
        return fused or self.depth_mode == "required"

    def _with_scan(
        self, sample: Sample, image: dict[str, float], people: list[str] | None
    ) -> dict[str, float]:
        if self.pictures is None or (self.auto and sample.crop is None):
            return self._surface(sample, people)
        if not self._scan_counts(sample):
            return image
        nearest = sorted(image, key=image.__getitem__, reverse=True)[:SCANS_COMPARED]
        best = nearest if people is None else people
        if self.depth_mode == "required":
            surface = self._surface(sample, best)
            # Both must fit, or a print of one ear wrapped round another would pass.
            return {p: min(image[p], surface[p]) for p in best if p in image and p in surface}
        surface = self._surface(sample, best or people)  # if nobody has a picture, search the scans
        if people is None:
            image = {person: image[person] for person in best}
        joined = {p: join_sensors(image[p], surface[p]) for p in image.keys() & surface.keys()}
        return surface | image | joined

    def _surface(self, sample: Sample, people: list[str] | None) -> dict[str, float]:
        if sample.cloud is None or self.scans is None:
            return {}
        return surface_scores(self.catalogue, self.scans, sample, people)
