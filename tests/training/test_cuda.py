from itertools import islice

import numpy as np
import pytest

from concuerda import InputError
from concuerda.training.batches import Batches
from concuerda.training.data import Split
from concuerda.training.train import train
from concuerda.training.trainer import trainer_class

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch sees no CUDA GPU")

GPU = {"device": "gpu", "precision": "auto"}


@pytest.mark.parametrize("compiled", [False, True])
def test_replayed_graphs_train_as_the_cpu_does(factored, compiled):
    batches = list(
        islice(Batches(Split(factored.folder, "train"), 256, 16, packed=True).once(), 12)
    )
    losses = []
    for settings in factored.settings(), factored.settings(**GPU, compile=compiled):
        trainer = trainer_class("torch")(factored.random_weights(), settings.recipe(), settings)
        updates = [trainer.update([batch], batch.tokens, 3e-3, seed=0) for batch in batches]
        losses.append([float(loss) for loss in updates])
    np.testing.assert_allclose(*losses, rtol=0.01)


def test_each_replay_draws_the_dropout_of_its_seed(toy):
    settings = toy.settings(**GPU, dropout=0.3, inner_dropout=0.3)
    trainer = trainer_class("torch")(toy.random_weights(), settings.recipe(), settings)
    batch = next(Batches(Split(toy.folder, "train"), 256, 16, packed=True).once())
    first, other, again = (float(trainer.update([batch], batch.tokens, 0.0, s)) for s in (1, 2, 1))
    assert first == again != other


def test_it_learns_and_resumes_with_accumulation(factored, tmp_path):
    for updates in 20, 400:
        settings = factored.settings(**GPU, max_updates=updates, pass_tokens=128, patience=0)
        train(factored.folder, tmp_path, settings)
    summary = factored.summary(tmp_path)
    assert torch.cuda.get_device_name() in summary["device"]
    assert summary["valid_loss"] < summary["curve"][0]["valid_loss"] / 2


def test_a_full_gpu_names_the_setting(toy, tmp_path):
    settings = toy.settings(**GPU, batch_tokens=2**19, pass_tokens=2**19, inner=2**18)
    with pytest.raises(InputError, match="pass_tokens"):
        train(toy.folder, tmp_path, settings)
