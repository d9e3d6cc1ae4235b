"""Try a network in the whole product, and leave the shipped models alone."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from edge_ear import runtime
from edge_ear.model_files import models_dir
from training.workspace import Workspace


def float_network(work: Workspace, name: str) -> Path:
    path = work.folder / f"{name}.onnx"
    if not path.is_file():
        raise SystemExit(f"{path} is missing: train that network first")
    return path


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
