"""The resumable training loop and the export that all the networks share."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable

import torch
from torch import Tensor, nn

from training.data.tensors import DEVICE
from training.workspace import Workspace, parser_for, replacing

CHECKPOINT_SECONDS = 60
WARM_UP = 150


def parser_for_network(
    doc: str | None, steps: int, batch: int, bfloat16: bool = True
) -> argparse.ArgumentParser:
    parser = parser_for(doc)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--batch", type=int, default=batch, help="pictures in a step")
    if bfloat16:
        parser.add_argument("--fp32", action="store_true", help="for processors without bfloat16")
    return parser


def on_device(model: nn.Module) -> nn.Module:
    torch.backends.cudnn.benchmark = True
    return model.to(DEVICE, memory_format=torch.channels_last)


def low_precision(args: argparse.Namespace) -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=not args.fp32)


class Trainer:
    """Takes up the checkpoint `name` if there is one, as long as `made_from` is what it was.

    A `relative` rate is a share of the size of each layer's weights.
    """

    def __init__(
        self,
        args: argparse.Namespace,
        name: str,
        model: nn.Module,
        losses: Callable[[], dict[str, Tensor]],
        rate: float,
        decay: float,
        made_from: object = None,
        relative: bool = False,
    ) -> None:
        self.path, self.seed, self.made_from = args.work.checkpoint(name), args.seed, made_from
        self.model, self.losses, self.rate, self.done = model, losses, rate, 0
        groups = [
            {"params": [values], "size": values.std().item() if relative else 1.0}
            for values in model.parameters()
            if values.requires_grad
        ]
        self.optimiser = torch.optim.AdamW(groups, rate, weight_decay=decay, fused=True)
        if self.path.exists():
            saved = torch.load(self.path, DEVICE)
            if saved["made_from"] != made_from:
                raise SystemExit(f"{self.path} learnt from other data: delete it to start again")
            model.load_state_dict(saved["model"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.done = saved["step"]

    def _save(self, steps: int) -> None:
        state = {"model": self.model.state_dict(), "optimiser": self.optimiser.state_dict()}
        progress = {"step": self.done, "steps": steps, "made_from": self.made_from}
        with replacing(self.path) as file:
            torch.save(state | progress, file)

    def fit(self, steps: int, pause_at: int | None = None) -> None:
        """The rate is held, then falls over the last 60%, so a young run can be lengthened."""
        if self.done >= (pause_at or steps):
            print(f"{self.path} is at step {self.done} already")
        self.model.train()
        torch.manual_seed((self.seed << 24) + self.done + 1)
        totals: dict[str, Tensor] = defaultdict(float)
        started = saved_at = time.monotonic()
        for step in range(self.done + 1, (pause_at or steps) + 1):
            share = min(step / WARM_UP, 1, 0.01 + (steps - step) / (0.6 * steps))
            for group in self.optimiser.param_groups:
                group["lr"] = self.rate * share * group["size"]
            losses = self.losses()
            self.optimiser.zero_grad()
            sum(losses.values()).backward()
            nn.utils.clip_grad_norm_(self.model.parameters(), 5.0)
            self.optimiser.step()
            for key, loss in losses.items():
                totals[key] += loss.detach()  # reading it now would make a graphics card wait
            if step in (steps, pause_at) or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                if not sum(totals.values()).isfinite():
                    raise SystemExit(f"training diverged after step {self.done}")
                means = (f"{key} {total / (step - self.done):.3f}" for key, total in totals.items())
                seconds = time.monotonic() - started
                print(f"{self.path.stem} {step}/{steps} {seconds:.0f}s", *means, flush=True)
                self.done, saved_at = step, time.monotonic()
                self._save(steps)
                totals.clear()
        self.model.eval()


def export(
    model: nn.Module, work: Workspace, name: str, size: tuple[int, int], outputs: list[str]
) -> None:
    """Write float ONNX for one grey picture of `size` (width, height), ready to ship."""
    torch.onnx.export(
        model.eval().to("cpu", memory_format=torch.contiguous_format),
        (torch.zeros(1, 1, size[1], size[0]),),
        work.folder / f"{name}.onnx",
        input_names=["image"],
        output_names=outputs,
        opset_version=17,
        dynamo=False,  # the newer exporter writes source paths into the file
    )
