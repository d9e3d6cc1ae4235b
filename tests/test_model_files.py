import numpy as np
import pytest

from edge_ear.errors import DeviceFault
from edge_ear.model_files import load_arrays, model_path

read_anew = load_arrays.__wrapped__


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: whole[:3],
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-1],
        lambda whole: bytes(len(whole)),
        lambda whole: whole[:500] + bytes(100) + whole[600:],
    ],
)
def test_damaged_arrays_are_a_fault(spoil, tmp_path, monkeypatch):
    (tmp_path / "shape.npz").write_bytes(spoil(model_path("shape.npz").read_bytes()))
    monkeypatch.setenv("EDGE_EAR_MODELS", str(tmp_path))
    with pytest.raises(DeviceFault, match=r"shape\.npz is damaged: reinstall"):
        read_anew("shape.npz")


def test_a_file_that_lacks_an_array_is_a_fault(tmp_path, monkeypatch):
    np.savez(tmp_path / "shape.npz", other=np.ones(1))
    monkeypatch.setenv("EDGE_EAR_MODELS", str(tmp_path))
    with pytest.raises(DeviceFault, match="is damaged"):
        read_anew("shape.npz")["mean"]
