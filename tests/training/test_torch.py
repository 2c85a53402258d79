import numpy as np
import pytest

from concuerda.training.batches import Batches
from concuerda.training.data import Split
from concuerda.training.loop import validate
from concuerda.training.trainer import trainer_class

torch = pytest.importorskip("torch")


def build(toy, **changes):
    settings = toy.settings(**changes)
    return trainer_class("torch")(toy.random_weights(), settings.recipe(), settings)


def test_the_fused_loss_has_the_gradient_of_the_plain_one():
    from concuerda.training.pytorch.loss import OutputLoss

    torch.manual_seed(0)
    inputs = [torch.randn(size, requires_grad=True) for size in [(1300, 8), (11, 8), (11,)]]
    labels, counted = torch.randint(11, (1300,)), torch.rand(1300) < 0.8
    logits = torch.nn.functional.linear(*inputs)[counted]
    smoothed = 0.01 + 0.89 * torch.nn.functional.one_hot(labels[counted], 11)
    plain = torch.nn.functional.cross_entropy(logits, smoothed, reduction="sum")

    fused = OutputLoss.apply(*inputs, labels, counted, 0.1)
    torch.testing.assert_close(fused, plain)
    gradients = [torch.autograd.grad(2 * loss, inputs) for loss in (fused, plain)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-4)


def test_packed_sentences_do_not_see_each_other(factored):
    trainer, split = build(factored), Split(factored.folder, "valid")
    alone, packed = (validate(trainer, Batches(split, 64, 32, p).once()) for p in (False, True))
    assert packed == pytest.approx(alone, rel=1e-5)


def test_accumulating_equals_one_large_pass(factored):
    split = Split(factored.folder, "valid")
    results = []
    for batches in (list(Batches(split, tokens, 16).once()) for tokens in (40, 4000)):
        trainer = build(factored)
        trainer.update(batches, sum(batch.tokens for batch in batches), 1e-3, seed=0)
        results.append(trainer.state()["exp_avg"])
    np.testing.assert_allclose(*results, atol=1e-6)


def test_mixed_precision_follows_float32(factored):
    batch = next(Batches(Split(factored.folder, "train"), 512, 16).once())
    moments = []
    for precision in "auto", "float32":
        trainer = build(factored, precision=precision)
        trainer.update([batch], batch.tokens, 1e-3, seed=0)
        moments.append(trainer.state()["exp_avg"])
    assert np.linalg.norm(moments[0] - moments[1]) < 0.05 * np.linalg.norm(moments[1])


def test_cpu_dropout_drops_its_share_and_keeps_the_mean():
    from concuerda.training.pytorch.network import _dropout

    torch.manual_seed(0)
    dropped = _dropout(torch.ones(333, 301), 0.2)
    assert (dropped == 0).float().mean().item() == pytest.approx(0.2, abs=0.005)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)
