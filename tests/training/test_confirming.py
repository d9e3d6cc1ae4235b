from argparse import Namespace

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

import onnx  # noqa: E402

from edge_ear.model_files import model_path  # noqa: E402
from edge_ear.vision.frames import LANDMARK_VIEW  # noqa: E402
from edge_ear.vision.landmarker import CONFIRMED, WORTH_ANOTHER_LOOK  # noqa: E402
from training.data import label  # noqa: E402
from training.export import onnx_graph  # noqa: E402
from training.networks import confirming  # noqa: E402
from training.workspace import RENDERED_VIEW, Workspace  # noqa: E402


@pytest.fixture
def network():
    return onnx.load(model_path("landmarker.onnx"))


def answers(network, *names):
    picture = np.random.default_rng(0).normal(size=LANDMARK_VIEW.size[::-1]).astype("f4")
    return next(onnx_graph.outputs(network, [picture], list(names)))


def test_a_verdict_that_is_written_back_is_run_and_moves_no_landmark(network):
    verdict = confirming.Verdict(network.graph)
    features, landmarks, before = answers(network, verdict.source, "landmarks", "verdict")
    verdict.suit_gates()
    verdict.write_back()
    landmarks_after, after = answers(network, "landmarks", "verdict")
    assert (landmarks_after == landmarks).all()
    assert after == pytest.approx(verdict(torch.tensor(features)).detach().numpy(), abs=1e-3)
    assert after[0, 3:] == pytest.approx(before[0, 3:]) and abs(after - before).max() > 1


@pytest.mark.parametrize(
    ("learnt", "gate"), [(confirming.DOUBTFUL, WORTH_ANOTHER_LOOK), (confirming.LIKELY, CONFIRMED)]
)
def test_the_learnt_chances_land_on_the_products_gates(network, learnt, gate):
    verdict = confirming.Verdict(network.graph)
    last = verdict[-1]
    last.bias.data[:3] = torch.tensor([1 - learnt, learnt, 1e-9]).log()
    verdict.suit_gates()
    assert last.bias[:3].softmax(0)[1].item() == pytest.approx(gate, rel=1e-3)


@pytest.fixture
def options(tmp_path, photo):
    (tmp_path / "mine/a").mkdir(parents=True)
    (tmp_path / "mine/a/1.jpg").write_bytes(photo(1).read_bytes())
    work = Workspace(tmp_path / "work")
    label.add_folder(work, tmp_path / "mine")
    for name in ("scenes", "heads"):
        work.save(name, [np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8)])
    return Namespace(work=work, seed=0, batch=16)


def test_it_does_not_learn_without_hard_negatives(options, network):
    with pytest.raises(SystemExit, match="run the step `lookalikes` first"):
        confirming.trainer(options, network)


@pytest.mark.parametrize("rendered", [False, True])
def test_a_blank_verdict_learns_to_tell_ears_from_the_rest(options, network, rendered):
    (ear,) = options.work.people()
    options.work.save("mined", [LANDMARK_VIEW.aligned(ear.image, ear.landmarks)[::-1].T.copy()])
    if rendered:
        options.work.save_rendered(RENDERED_VIEW.aligned(ear.image, ear.landmarks)[None, None])
    training = confirming.trainer(options, network)
    last = training.model[-1]
    last.weight.data[:3], last.bias.data[:3] = 0, 0
    training.fit(40)
    assert training.losses()["class"].item() < 0.6 * np.log(3)
