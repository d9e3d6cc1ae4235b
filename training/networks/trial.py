"""Try a network in the whole product, and leave the shipped models alone."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from edge_ear import runtime
from edge_ear.model_files import model_path, models_dir
from training.workspace import Workspace


def float_network(work: Workspace, name: str) -> Path:
    path = work.folder / f"{name}.onnx"
    if not path.is_file():
        raise SystemExit(f"{path} is missing: train that network first")
    return path


def newest_network(work: Workspace, name: str) -> Path:
    """The one that was trained in this work folder, or else the one in the models folder."""
    trained = work.folder / f"{name}.onnx"
    return trained if trained.is_file() else model_path(trained.name)


@contextmanager
def trial_models() -> Iterator[Path]:
    """A copy of the models, which the product uses meanwhile. Change it before anything runs."""
    with TemporaryDirectory() as folder:
        shutil.copytree(models_dir(), folder, dirs_exist_ok=True)
        runtime.load.cache_clear()
        try:
            with patch.dict(os.environ, EDGE_EAR_MODELS=folder):
                yield Path(folder)
        finally:
            runtime.load.cache_clear()
