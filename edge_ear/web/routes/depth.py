"""Matches other terminals' scans. It stores nothing and never reads this host's gallery."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from edge_ear.types import Sample
from edge_ear.web import depth_wire as wire
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.problems import Refused

router = APIRouter(
    prefix="/depth",
    tags=["3D host"],
    dependencies=[needs("depth")],
    default_response_class=Response,
    responses={200: {"content": {wire.MEDIA_TYPE: {}}}},
)
Data = Annotated[bytes, Body(media_type=wire.MEDIA_TYPE)]
Model = Annotated[str, Query(max_length=200, description="The caller's 3D model's fingerprint.")]


def _require_model(here: Backend, model: str) -> None:
    if model != here.depth_matcher.fingerprint:
        raise Refused(
            409, "other_model", "this host has another 3D model: install the same version"
        )


@router.post("/template")
def make_template(here: Here, model: Model, cloud: Data) -> Response:
    """Float32 x, y, z in millimetres, to an int16 template. Right: `depth`."""
    _require_model(here, model)
    sample = Sample("left", 1.0, cloud=wire.numbers(cloud, wire.POINT, 3))
    template = here.depth_matcher.template(sample)
    return Response(template.astype(wire.TEMPLATE).tobytes(), media_type=wire.MEDIA_TYPE)


@router.post("/compare")
def compare_templates(here: Here, model: Model, templates: Data) -> Response:
    """A uint32 count and lengths, then a probe and templates, to float64 scores. Right: `depth`."""
    _require_model(here, model)
    probe, *gallery = wire.unpack_templates(templates)
    scores = here.depth_matcher.compare(probe, gallery)
    return Response(scores.astype(wire.SCORE).tobytes(), media_type=wire.MEDIA_TYPE)
