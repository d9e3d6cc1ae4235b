"""Photograph made-up people's ears, for what real photos are short of: people, yaws and lights.

Seed 1 draws the people that 3D accuracy is measured on, so it is refused here.
"""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.data.sculpt import HeadModel
from training.data.tensors import DEVICE, blur, normal, put, sometimes, spread_out, uniform
from training.workspace import RENDERED_VIEW as VIEW
from training.workspace import parser_for

YAWS = (-25, 68)  # positive turns the face to the camera
FRAMING = ((0.98, -0.04), (0, 0.96)), (0, 1.3)  # the landmarker frames an ear this much wider
SKY_DIRECTIONS = 40
SHADOW_PX, SHADOW_MM = 112, 1.1
SHADES, FARTHEST = 1024, 200  # a pixel's depth and shade share one number: depth comes first


def sky() -> Tensor:
    """Directions spread evenly over the half of space that the ear faces, and a little more."""
    z = np.linspace(0.99, -0.1, SKY_DIRECTIONS)
    angle, radius = np.arange(SKY_DIRECTIONS) * np.pi * (3 - 5**0.5), (1 - z * z) ** 0.5
    return put(np.column_stack([np.cos(angle) * radius, np.sin(angle) * radius, z]))


def unit(vectors: Tensor) -> Tensor:
    return functional.normalize(vectors, dim=-1)


def _pixels(x: Tensor, y: Tensor, width: int, height: int) -> Tensor:
    """Places in a flattened picture. What lies outside it lands on its border."""
    return y.round().clamp_(0, height - 1).mul_(width).add_(x.round().clamp_(0, width - 1)).long()


def received(points: Tensor, normals: Tensor) -> Tensor:
    """People x sky directions x vertices: the light that arrives, shadows included."""
    ways = sky()
    across = unit(torch.linalg.cross(ways, put([(0.01, 1, 0)])))
    axes = torch.cat([across, torch.linalg.cross(ways, across), ways]) / SHADOW_MM
    x, y, z = (axes @ points.mT + SHADOW_PX / 2).chunk(3, dim=1)
    nearest = z.new_zeros(*z.shape[:2], SHADOW_PX**2)
    nearest.scatter_reduce_(2, _pixels(x, y, SHADOW_PX, SHADOW_PX), z, "amax")
    # Lifted off the skin, so that a surface does not shade itself.
    x, y, z = (axes @ (points + 1.2 * normals).mT + SHADOW_PX / 2).chunk(3, dim=1)
    clear = 1 + (z - nearest.gather(2, _pixels(x, y, SHADOW_PX, SHADOW_PX))) / 1.5
    return clear.clamp_(0, 1) * (ways @ normals.mT).relu_()


def _turns(people: int, views: int) -> Tensor:
    """People x views x 3 x 3, from the head's axes to the camera's."""
    shares = (torch.arange(views, device=DEVICE) + uniform(0, 1, people, views)) / views
    yaw = torch.deg2rad(YAWS[0] + shares * (YAWS[1] - YAWS[0]))
    camera = unit(torch.stack([-yaw.sin(), 0.17 * normal(people, views), yaw.cos()], dim=-1))
    across = unit(torch.linalg.cross(put([[(0, 1, 0)]]), camera))
    return torch.stack([across, torch.linalg.cross(camera, across), camera], dim=-2)


def shade(points: Tensor, normals: Tensor, turns: Tensor) -> Tensor:
    """People x views x vertices. A wide lamp is many sky directions, which softens its shadows."""
    each = (*turns.shape[:2], 1)
    aside = (normal(*each[:2], 3) * put((0.6, 0.5, 0)) + put((0, -0.35, 0))) * ~sometimes(
        0.2, *each
    )
    lamp = unit(((aside + put((0, 0, 1)))[..., None] * turns).sum(dim=-2))
    arriving = received(points, normals)
    direct = (uniform(4, 25, *each) * lamp @ sky().T).softmax(dim=-1) @ arriving
    ambient = arriving.mean(dim=1, keepdim=True) / 0.45
    share, bounced = uniform(0.25, 0.95, *each), uniform(0, 0.45, *each) ** 2
    matt = share * direct + (1 - share) * ambient ** uniform(1, 2, *each) + bounced * ambient**0.5
    # Dark skin shines as much as light skin but gives back less else, so its shine stands out.
    shine = uniform(0, 0.8, *each) ** 2 + uniform(0, 3, *each) * sometimes(0.2, *each)
    second = unit(lamp + 0.7 * normal(*lamp.shape))
    glints = sum(
        (unit(way + turns[..., 2, :]) @ normals.mT).clamp_(min=0.5) ** uniform(12, 110, *each)
        * power
        for way, power in ((lamp, direct), (second, ambient * uniform(0, 0.6, *each)))
    )
    return (matt + shine * glints) / (1 + shine / 2)


def scalp(model: HeadModel, points: Tensor, views: int) -> Tensor:
    """How much hair darkens each vertex. It is drawn anew in each view, so it names nobody."""
    each = (len(points), views, 1)
    x, y, z = model.mean.T
    # The skull is a slope that the ear stands out of.
    on_skull = ((1 - 0.22 * y - 0.2 * x.relu() - z) / 3).clamp(0, 1) * (model.reach > 0.55)
    clear = ((model.reach - uniform(0.6, 0.95, *each)) * 8).clamp_(0, 1)
    grown = ((uniform(0, 1, *each) * x - y + uniform(-25, 25, *each)) / 10).clamp_(0, 1)
    return 1 - on_skull * clear * grown * (1 - 10 ** uniform(-1.7, -0.3, *each))


def _aligned(model: HeadModel, points: Tensor, turns: Tensor) -> tuple[Tensor, Tensor]:
    """Each vertex's pixel (pictures x 2 x vertices) and depth, as the product aligns an ear."""
    seen = (turns.flatten(1, 2) @ points.mT).reshape(-1, 3, points.shape[1])
    depth = seen[:, 2]
    flat = seen[:, :2] / (1 - depth[:, None] / uniform(130, 900, len(seen), 1, 1))
    centre = VIEW.placement[:, 2]
    shape = put((VIEW.shape - centre) @ np.transpose(FRAMING[0]) + FRAMING[1] + centre)
    fit = flat[..., model.landmarks] @ torch.linalg.pinv(shape - shape.mean(dim=0)).T
    flat = flat - flat[..., model.landmarks].mean(dim=-1, keepdim=True)
    return torch.linalg.inv(fit) @ flat + shape.mean(dim=0)[:, None], depth


def splat(model: HeadModel, places: Tensor, depth: Tensor, light: Tensor) -> Tensor:
    """The shade of the nearest speck in each pixel; negative where there is none."""
    width, height = (side + 2 for side in VIEW.size)
    x, y, z, value = (
        model.at_specks(part.T.contiguous()) for part in (*(places + 1).unbind(1), depth, light)
    )
    keys = z.add_(FARTHEST).mul_(16).floor_().add_(value.mul_(0.5).clamp_(0, 0.99)).mul_(SHADES)
    nearest = keys.new_zeros(width * height, len(light))
    nearest.scatter_reduce_(0, _pixels(x, y, width, height), keys, "amax")
    nearest = nearest.T.reshape(-1, 1, height, width)[..., 1:-1, 1:-1].contiguous()
    # Where specks leave a gap, what lies far behind shows through.
    closed = -functional.max_pool2d(-functional.max_pool2d(nearest, 3, 1, 1), 3, 1, 1)
    nearest = torch.where(closed - nearest > 2.5 * 16 * SHADES, closed, nearest)[:, 0]
    return torch.where(nearest > 0, 2 * (nearest / SHADES).frac(), -1)


def develop(light: Tensor) -> Tensor:
    """Skin, a background and a camera's curve. Gives uint8."""
    count, each = len(light), (len(light), 1, 1)

    def mottled(rows: int, columns: int) -> Tensor:
        return spread_out(normal(count, rows, columns), VIEW.size)

    behind = uniform(0.1, 1.3, *each) ** 2 * (uniform(0, 0.7, *each) * mottled(6, 5)).exp()
    light = torch.where(light < 0, behind, light)
    light = blur(light, uniform(0.5, 0.9, count))
    light = light * (uniform(0.01, 0.06, *each) * (mottled(60, 48) + mottled(14, 11))).exp()
    scattered = blur(light, uniform(1.5, 4, count))  # light that spreads under the skin
    light = torch.lerp(light, scattered, uniform(0, 0.35, *each))
    white = scattered[:, 30:-30, 25:-25].amax(dim=(1, 2), keepdim=True) / uniform(0.4, 0.85, *each)
    return (255 * (light / white) ** (1 / uniform(0.9, 2.0, *each))).clamp(0, 255).byte()


def photograph(model: HeadModel, people: int, views: int) -> np.ndarray:
    """People x views x rows x columns."""
    points, turns = model.draw(people), _turns(people, views)
    normals = model.normals(points)
    light = shade(points, normals, turns) * scalp(model, points, views)
    places, depth = _aligned(model, points, turns)
    # A deep fold can pierce the back of the ear, which must then stay hidden.
    depth = depth - 6 * (-0.2 - turns[..., 2, :] @ normals.mT).relu_().flatten(0, 1)
    pictures = develop(splat(model, places, depth, light.flatten(0, 1)))
    return pictures.unflatten(0, (people, views)).cpu().numpy()


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("model", type=Path, help="ict_head_skin_mm.npz: mean, basis and faces")
    parser.add_argument("--people", type=int, default=24000)
    parser.add_argument("--views", type=int, default=14)
    parser.set_defaults(seed=2)
    args = parser.parse_args()
    if args.seed < 2:
        parser.error("--seed must be 2 or higher")
    torch.manual_seed(args.seed)
    model, at_once = HeadModel(args.model), 100 if DEVICE.type == "cuda" else 2
    pictures = np.empty((args.people, args.views, *VIEW.size[::-1]), np.uint8)
    for start in range(0, args.people, at_once):
        part = pictures[start : start + at_once]
        part[:] = photograph(model, len(part), args.views)
    args.work.save_rendered(pictures)
    print(f"{args.people} people, {args.views} views each")
