"""Lexically constrained decoding by dynamic beam allocation (Post and Vilar 2018), as a baseline.

It is what fairseq and Sockeye offer for a glossary: the output must hold each term as it is
written. CTranslate2 has no such search, so this one runs a model's weights in PyTorch. The beam is
shared among the banks in turns, as in Hu et al. (2019).
"""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch

from concuerda.annotation.scheme import Scheme
from concuerda.annotation.sentence import Sentence
from concuerda.annotation.subwords import Subwords, Words, readable
from concuerda.training.data import BOS, EOS
from concuerda.training.export import read_weights
from concuerda.training.pytorch import network
from concuerda.training.weights import OUTPUT_BIAS, WORDS, sublayers

BEAM = 10  # The size that Post and Vilar recommend.
_LONGEST = 512


class Unmet(NamedTuple):
    """The phrases that a hypothesis still lacks. It has just written `begun` ids of the first."""

    phrases: tuple[tuple[int, ...], ...]
    begun: int = 0

    def count(self):
        return sum(map(len, self.phrases)) - self.begun

    def next_ids(self):
        if self.begun:
            return {self.phrases[0][self.begun]}
        return {phrase[0] for phrase in self.phrases}

    def after(self, piece):
        """A phrase that is broken off must begin again."""
        if self.begun and self.phrases[0][self.begun] == piece:
            return Unmet(self.phrases, self.begun + 1)._settled()
        for place, phrase in enumerate(self.phrases):
            if phrase[0] == piece:
                others = self.phrases[:place] + self.phrases[place + 1 :]
                return Unmet((phrase, *others), 1)._settled()
        return Unmet(self.phrases)

    def _settled(self):
        return Unmet(self.phrases[1:]) if self.begun == len(self.phrases[0]) else self


class Hypothesis(NamedTuple):
    score: float
    ids: tuple[int, ...]
    unmet: Unmet
    parent: int = 0


def search(step, phrases, longest, beam=BEAM):
    """The best ids that hold every phrase, by mean log probability.

    `step` takes the hypotheses, and gives each one's log probabilities of the next id.
    """
    alive, ended = [Hypothesis(0.0, (BOS,), Unmet(tuple(phrases)))], []
    while alive and len(ended) < beam and len(alive[0].ids) < longest:
        scores = step(alive) + torch.tensor([[each.score] for each in alive])
        scores[[bool(each.unmet.phrases) for each in alive], EOS] = -torch.inf
        chosen = _allocate(_candidates(alive, scores, beam), beam)
        ended += [each for each in chosen if each.ids[-1] == EOS]
        alive = [each for each in chosen if each.ids[-1] != EOS]
    best = max(ended or alive, key=lambda h: (-h.unmet.count(), h.score / (len(h.ids) - 1)))
    return [piece for piece in best.ids if piece not in (BOS, EOS)]


def _candidates(alive, scores, beam):
    """The best extensions of all, each hypothesis's own best, and those that advance a phrase."""
    cells = {divmod(at, scores.shape[1]) for at in scores.flatten().topk(beam).indices.tolist()}
    cells |= set(enumerate(scores.argmax(1).tolist()))
    cells |= {(row, piece) for row, each in enumerate(alive) for piece in each.unmet.next_ids()}
    values = scores.numpy()
    return [
        Hypothesis(
            float(values[row, piece]), (*alive[row].ids, piece), alive[row].unmet.after(piece), row
        )
        for row, piece in cells
    ]


def _allocate(candidates, beam):
    """A bank holds the hypotheses that lack as many ids. Each gives its best, then its second."""
    taken, turns = Counter(), []
    for candidate in sorted(candidates, reverse=True):
        bank = candidate.unmet.count()
        turns.append((taken[bank], bank, candidate))
        taken[bank] += 1
    return [candidate for _, _, candidate in sorted(turns)[:beam]]


class ConstrainedTranslator:
    def __init__(self, folder):
        weights = read_weights(folder.network_path)
        self._shape, self._formality = weights.shape, folder.formality
        self._tensors = {name: torch.tensor(array) for name, array in weights.arrays.items()}
        self._blocks = network.blocks(self._tensors)
        self._positions = network.sinusoids(_LONGEST, self._shape.width)
        self._options = network.Options(self._shape.heads, 0.0, 0.0)
        self._subwords = Subwords(folder.subwords_path)

    def translate_all(self, sources, terms):
        """A sentence on each core, as one beam is too small to share among them."""
        with ThreadPoolExecutor(
            os.cpu_count(), initializer=torch.set_num_threads, initargs=[1]
        ) as pool:
            return list(pool.map(self.translate, sources, terms))

    @torch.inference_mode()
    def translate(self, source, terms):
        words = Scheme().encode_source(Sentence(source, formality=self._formality), [])
        ids = [*self._ids(words)[: _LONGEST - 1], EOS]
        phrases = [tuple(self._ids(Words.of(term))) for term in terms]
        longest = min(_LONGEST, 2 * len(ids) + 10 + sum(map(len, phrases)))
        best = search(self._decoder(self._encode(ids)), phrases, longest)
        return readable(self._subwords.vocabulary[piece] for piece in best)

    def _ids(self, words):
        return [piece for word in words.words for piece in self._subwords.ids(word)]

    def _embed(self, ids, places):
        return self._tensors[WORDS][ids] * self._shape.width**0.5 + self._positions[places]

    def _encode(self, ids):
        x = self._embed(ids, slice(len(ids)))[None]
        for scope in sublayers(self._shape, "encoder"):
            kind = scope.split("/")[-1]
            mask = (0,) if kind == "self_attention" else ()
            x = network.STEPS[kind](x, self._blocks[scope], self._options, *mask)
        return network.norm(x, self._blocks["encoder"])

    def _decoder(self, memory):
        """A step of the search, which keeps each layer's keys and values between its calls."""
        heads, kept = self._shape.heads, {}

        def attend(x, scope, parents):
            block = self._blocks[scope]
            projected = network.linear(network.norm(x, block), block, 0)
            if scope.endswith("/attention"):
                if scope not in kept:
                    kept[scope] = network.split_heads(network.linear(memory, block, 1), 2, heads)
                [queries], output = network.split_heads(projected, 1, heads), 2
            else:
                (queries, *new), output = network.split_heads(projected, 3, heads), 1
                old = (each[parents] for each in kept.get(scope, [each[:, :, :0] for each in new]))
                kept[scope] = [torch.cat(pair, 2) for pair in zip(old, new, strict=True)]
            return x + network.linear(network.attend((queries, *kept[scope]), 0, 0), block, output)

        def step(alive):
            x = self._embed([each.ids[-1] for each in alive], len(alive[0].ids) - 1)[:, None]
            for scope in sublayers(self._shape, "decoder"):
                if scope.endswith("ffn"):
                    x = network.STEPS["ffn"](x, self._blocks[scope], self._options)
                else:
                    x = attend(x, scope, [each.parent for each in alive])
            states = network.norm(x[:, 0], self._blocks["decoder"])
            return (states @ self._tensors[WORDS].T + self._tensors[OUTPUT_BIAS]).log_softmax(-1)

        return step
