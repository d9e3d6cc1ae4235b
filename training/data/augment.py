"""Other alignments, lights and cameras, made up for a batch of pictures."""

import numpy as np
import torch
from torch import Tensor

from edge_ear.vision.frames import View
from training.data.tensors import blur, normal, put, sometimes, spread_out, uniform


def about_middle(view: View, scale: Tensor, degrees: Tensor, shift: Tensor) -> Tensor:
    """A 2x3 transform for each picture: scale and turn about the view's middle, then shift."""
    cos, sin = scale * degrees.deg2rad().cos(), scale * degrees.deg2rad().sin()
    return _keeping_middle(view, torch.stack([cos, -sin, sin, cos], 1).view(-1, 2, 2), shift)


def _keeping_middle(view: View, linear: Tensor, shift: Tensor) -> Tensor:
    middle = put(view.placement[:, 2])
    return torch.cat([linear, (middle + shift - linear @ middle)[..., None]], dim=2)


def jitter(view: View, deviations: Tensor) -> Tensor:
    """A random transform for each row of deviations: in degrees, scale, shift and stretch."""
    noise = (
        normal(len(deviations), 6).clamp(-2.2, 2.2)
        * deviations[:, put([0, 1, 2, 2, 3, 3], torch.long)]
    )
    shift = noise[:, 2:4] * view.length
    across, down, _ = about_middle(view, noise[:, 1].exp(), noise[:, 0], shift).unbind(2)
    skewed = torch.stack([across * noise[:, 4:5].exp(), down + across * noise[:, 5:] / 2], dim=2)
    return _keeping_middle(view, skewed, shift)


def _lamps(light: Tensor) -> Tensor:
    each, size = (len(light), 1, 1), light.shape[:0:-1]
    # Brightness is a rough stand-in for height, so its slope shades like a side light.
    down, across = torch.gradient(blur(light.log(), uniform(1, 3, *each)), dim=(1, 2))
    gain = (across * normal(*each) + down * normal(*each)) * (1.6 * sometimes(0.35, *each))
    # A ring light fills the shadows.
    filled = uniform(0.2, 0.8, *each) * sometimes(0.25, *each)
    gain -= filled * blur(light, uniform(3, 8, *each)).log()
    gain += spread_out(normal(len(light), 3, 3) * uniform(0, 0.3, *each), size)
    shadow = spread_out(normal(len(light), 2, 2) * uniform(4, 15, *each), size).tanh()
    gain -= shadow * (uniform(0.1, 0.35, *each) * sometimes(0.1, *each))
    light = ((light.log() + gain) * (0.3 * normal(*each)).exp()).exp()
    deviation, mean = torch.std_mean(light, (1, 2), keepdim=True)
    light = light / (mean + 2 * deviation)
    # Phones and editors bend the tone curve.
    waves = uniform(3, 9, *each)
    bend = (light * waves + uniform(0, 2 * np.pi, *each)).sin() / waves
    light = (light + bend * (uniform(0, 0.8, *each) * sometimes(0.4, *each))).relu()
    return light * (255 * uniform(0.2, 1.05, *each))


def _lens(light: Tensor, softened: float | Tensor) -> Tensor:
    each = (len(light), 1, 1)
    sigma = uniform(0.4, 2.0, *each) * sometimes(softened, *each)
    # Noise before the blur is the coarse grain of a small picture that was enlarged.
    light = light + normal(*light.shape) * (uniform(0, 5, *each) * sigma)
    light = blur(light, sigma * uniform(0.7, 1.5, *each), sigma)
    sharpen = uniform(0.3, 1.5, *each) * sometimes(0.4, *each)
    light = light + sharpen * (light - blur(light, uniform(0.8, 1.8, *each) + sigma))
    return light + normal(*light.shape) * (uniform(0, 4, *each) * sometimes(0.5, *each))


def relight(images: Tensor, softened: float | Tensor = 0.2) -> Tensor:
    """Another lamp, exposure, lens and sensor for each. Grey levels run from 0 to 255.

    `softened` is the chance of a blur.
    """
    return _lens(_lamps((images + 2) / 257), softened).clamp(0, 255).round()


def relight_one(image: np.ndarray) -> np.ndarray:
    return relight(put(image[None]))[0].byte().cpu().numpy()
