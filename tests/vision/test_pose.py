import numpy as np

from edge_ear.recognizer.inputs import Reader
from edge_ear.simulator import SimulatedPerson
from edge_ear.types import Sample
from edge_ear.vision.pose import yaw


def test_a_real_head_turned_to_the_camera_has_the_larger_yaw(real_data):
    for person in (real_data / "london" / name for name in ("001", "005")):
        for side in ("left", "right"):
            profile, turned = (
                yaw(Reader().extract(person / f"{side}_{view}_neutral.jpg"))
                for view in ("profile", "3quarter")
            )
            assert turned - profile > 15


def test_a_simulated_sweep_rises():
    sweeps = [
        [yaw(Reader().extract(person.frame(yaw=degrees))) for degrees in (-15, 10, 35)]
        for person in map(SimulatedPerson, (1, 2, 3))
    ]
    assert (np.diff(np.mean(sweeps, axis=0)) > 5).all()


def test_a_bare_scan_has_no_yaw():
    assert yaw(Sample("left", 1.0, cloud=np.zeros((9, 3)))) is None
