"""OpenNMT-tf's Transformer, and the way between its variables and the trainer-neutral weights."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..batches import Batch
from ..settings import Recipe
from ..trainer import LEAST_PROBABILITY
from ..weights import FACTOR_TABLE, OUTPUT_BIAS, WORDS, Arrays, Weights, sublayers
from .library import opennmt, tf


class Network:
    """OpenNMT-tf's encoder and decoder, fed with ids instead of through its inputters.

    Those would make the factor table the word table when embeddings are shared, so the one word
    table is tied here to the source, the target and the output.
    """

    def __init__(self, weights: Weights, recipe: Recipe) -> None:
        self._shape, self._recipe = weights.shape, recipe
        shape = weights.shape
        model = opennmt.models.Transformer(
            num_layers=(shape.encoder_layers, shape.decoder_layers),
            num_units=shape.width,
            num_heads=shape.heads,
            ffn_inner_dim=shape.inner,
            dropout=recipe.dropout,
            attention_dropout=recipe.inner_dropout,
            ffn_dropout=recipe.inner_dropout,
            attention_reduction=opennmt.layers.MultiHeadAttentionReduction.FIRST_HEAD_LAST_LAYER,
        )
        self._encoder, self._decoder = model.encoder, model.decoder
        self._tables = {
            name: self._decoder.add_weight(name, weights.arrays[name].shape, initializer="zeros")
            for name in (WORDS, FACTOR_TABLE)
            if name in weights.arrays
        }
        self._decoder.initialize(vocab_size=shape.vocabulary)
        self._decoder.reuse_embeddings(self._tables[WORDS])
        # Keras makes variables at the first call, which tracing does without computing anything.
        example = Batch(*[tf.TensorSpec([1, 1], tf.int32)] * len(Batch._fields))
        tf.function(self.score, autograph=False).get_concrete_function(example)
        self._parts = dict(self._name_variables())
        self.variables = [variable for parts in self._parts.values() for variable in parts]
        self.set_weights(weights.arrays)

    def losses(self, batch: Batch) -> tuple[Any, Any]:
        """The summed objective, to differentiate, and the summed cross-entropy, to report."""
        logits, attention = self._run(batch, training=True)
        smoothed, _, _ = opennmt.utils.cross_entropy_sequence_loss(
            logits,
            batch.labels,
            _lengths(batch.target_segments),
            label_smoothing=self._recipe.label_smoothing,
            training=True,
        )
        linked = tf.reduce_sum(attention * tf.one_hot(batch.links, tf.shape(attention)[2]), -1)
        alignment = -_total(tf.math.log(linked + LEAST_PROBABILITY), batch.links >= 0)
        return smoothed + self._recipe.alignment_weight * alignment, smoothed

    def score(self, batch: Batch) -> tuple[Any, Any]:
        logits, attention = self._run(batch, training=False)
        logits = tf.cast(logits, tf.float32)
        return -tf.nn.sparse_softmax_cross_entropy_with_logits(batch.labels, logits), attention

    def weights(self) -> Arrays:
        return {
            name: np.concatenate([_turn(name, part.numpy()) for part in parts])
            for name, parts in self._parts.items()
        }

    def set_weights(self, arrays: Arrays) -> None:
        for name, parts in self._parts.items():
            for part, array in zip(parts, np.split(arrays[name], len(parts)), strict=True):
                part.assign(_turn(name, array))

    def _run(self, batch: Batch, training: bool) -> tuple[Any, Any]:
        source = tf.gather(self._tables[WORDS], batch.source)
        if self._shape.factors:
            source += tf.gather(self._tables[FACTOR_TABLE], batch.factors)
        memory, _, lengths = self._encoder(
            source, sequence_length=_lengths(batch.source_segments), training=training
        )
        logits, _, attention = self._decoder(
            tf.gather(self._tables[WORDS], batch.target),
            _lengths(batch.target_segments),
            state=self._decoder.initial_state(memory=memory, memory_sequence_length=lengths),
            training=training,
        )
        return logits, tf.cast(attention, tf.float32)

    def _name_variables(self) -> Iterator[tuple[str, list[Any]]]:
        """Each neutral name, with the variables that are stacked under it."""
        yield from ((name, [table]) for name, table in self._tables.items())
        yield OUTPUT_BIAS, [self._decoder.output_layer.bias]
        for side, stack in ("encoder", self._encoder), ("decoder", self._decoder):
            yield from _name_norm(side, stack.layer_norm)
            for scope in sublayers(self._shape, side):
                _, layer, kind = scope.split("/")
                wrapper = getattr(stack.layers[int(layer.removeprefix("layer_"))], kind)
                wrapper = wrapper[0] if kind == "attention" else wrapper
                yield from _name_norm(scope, wrapper.input_layer_norm)
                for number, group in enumerate(_linear_groups(kind, wrapper.layer)):
                    yield f"{scope}/linear_{number}/weight", [dense.kernel for dense in group]
                    yield f"{scope}/linear_{number}/bias", [dense.bias for dense in group]


def _name_norm(scope: str, norm: Any) -> list[tuple[str, list[Any]]]:
    return [(f"{scope}/layer_norm/gamma", [norm.gamma]), (f"{scope}/layer_norm/beta", [norm.beta])]


def _linear_groups(kind: str, layer: Any) -> list[list[Any]]:
    if kind == "ffn":
        return [[layer.inner], [layer.outer]]
    queries, keys, values = layer.linear_queries, layer.linear_keys, layer.linear_values
    if kind == "attention":
        return [[queries], [keys, values], [layer.linear_output]]
    return [[queries, keys, values], [layer.linear_output]]


def _turn(name: str, array: np.ndarray) -> np.ndarray:
    """Keras holds a matrix as [inputs, outputs]."""
    return array.T if name.endswith("/weight") else array


def _lengths(segments: Any) -> Any:
    return tf.reduce_sum(segments, 1)


def _total(values: Any, counted: Any) -> Any:
    return tf.reduce_sum(values * tf.cast(counted, values.dtype))
