"""How large a scan may be. A 1280x720 sensor gives 0.9 million points."""

from edge_ear.errors import BadInput

MAX_POINTS = 4_000_000
MAX_TRIANGLES = 2_000_000
MAX_NUMBERS = 20_000_000
MAX_SHAPE_CHANGES = 200_000


def check_count(count: int, what: str = "points", limit: int = MAX_POINTS) -> None:
    if count > limit:
        raise BadInput(f"the scan is too large: it has over {limit:,} {what}; crop it to the ear")
