import io
import json
from dataclasses import replace

import numpy as np
import pytest
import sentencepiece

from concuerda.training.data import EncodedPair, write_split
from concuerda.training.settings import TrainSettings
from concuerda.training.weights import Weights, read_pieces, signature

VOCABULARY = 40
SETTINGS = TrainSettings(
    trainer="torch",
    preset="tiny",
    vocabulary=VOCABULARY,
    encoder_layers=1,
    width=32,
    inner=48,
    batch_tokens=256,
    max_length=16,
    warmup=10,
    validate_every=10,
    device="cpu",
    precision="float32",
    threads=1,
)


class Toy:
    """A folder of data for a toy task: reverse the source, and raise each id by its factor."""

    def __init__(self, folder, factors, letters="abcdefghijkl"):
        self.folder = folder
        self.factors = factors
        self.subwords = folder / "subwords.model"
        random = np.random.default_rng(0)
        text = (" ".join(map("".join, random.choice(list(letters), (5, 3)))) for _ in range(200))
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=text,
            model_writer=model,
            vocab_size=VOCABULARY,
            model_type="bpe",
            pad_id=0,
            bos_id=1,
            eos_id=2,
            unk_id=3,
            minloglevel=2,
        )
        self.subwords.write_bytes(model.getvalue())
        self.pieces = read_pieces(self.subwords)
        self.valid = [self._pair(random) for _ in range(24)]
        write_split(folder, "valid", self.valid)
        write_split(folder, "train", (self._pair(random) for _ in range(1500)))

    def _pair(self, random):
        source = random.integers(4, VOCABULARY - 2, random.integers(2, 8))
        factors = random.integers(0, 3, len(source)) * self.factors
        links = np.arange(len(source))[::-1]
        return EncodedPair(
            source, (source + factors)[links], links, factors if self.factors else None
        )

    def settings(self, **changes):
        return replace(SETTINGS, **changes)

    def options(self, **changes):
        """The same settings, for the command line."""
        given = {name: value for name, value in vars(self.settings(**changes)).items() if value}
        return [f"--{name.replace('_', '-')}={value}" for name, value in given.items()]

    def random_weights(self):
        """Every array is disturbed, so that none can be mistaken for another."""
        shape = replace(SETTINGS.shape(), factors=self.factors)
        fresh = Weights.fresh(shape, signature(self.pieces), seed=1)
        random = np.random.default_rng(2)
        arrays = {
            name: array + 0.1 * random.standard_normal(array.shape, np.float32)
            for name, array in fresh.arrays.items()
        }
        return replace(fresh, arrays=arrays)

    @staticmethod
    def summary(out):
        return json.loads((out / "summary.json").read_text())


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    return Toy(tmp_path_factory.mktemp("toy"), factors=False)


@pytest.fixture(scope="session")
def factored(tmp_path_factory):
    return Toy(tmp_path_factory.mktemp("factored"), factors=True)


@pytest.fixture(scope="session")
def foreign(tmp_path_factory):
    """The same task with other subwords."""
    return Toy(tmp_path_factory.mktemp("foreign"), factors=False, letters="mnopqrstuvwx")
