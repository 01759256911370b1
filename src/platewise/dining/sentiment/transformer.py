"""Flan-T5 (Chung et al. 2022), asked whether a sentence is positive, for the `sentiment` extra.

The answer is one word, so it takes one pass of the encoder and one step of the decoder. numpy runs those,
and nobody has to install PyTorch.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from platewise.errors import PlatewiseError

MODEL = "google/flan-t5-base"
QUESTION = "Is this restaurant review positive or negative?"
MAX_TOKENS = 128
BATCH = 32

_POSITION_BIAS = "encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight"

Tensor = NDArray[np.float32]


class Transformer:
    def __init__(self, folder: Path | None = None) -> None:
        """Load the model's files from `folder`, or else from Hugging Face's cache, downloading them once."""
        try:
            from huggingface_hub import hf_hub_download
            from safetensors import SafetensorError
            from safetensors.numpy import load_file
            from tokenizers import Tokenizer
        except ImportError:
            raise PlatewiseError(
                "The large sentiment model needs an extra. Install platewise[sentiment]."
            ) from None
        try:
            weights, vocabulary = (
                folder / name if folder else Path(hf_hub_download(MODEL, name))
                for name in ("model.safetensors", "tokenizer.json")
            )
            self._weights: dict[str, Tensor] = load_file(weights)
            self._heads = self._weights[_POSITION_BIAS].shape[1]
            self._tokenizer = Tokenizer.from_str(vocabulary.read_text(encoding="utf-8")).compile()
        except (OSError, SafetensorError, KeyError, ValueError) as error:
            raise PlatewiseError(
                f"Cannot load {MODEL}: {error}. Check the network, or name a folder that holds its files."
            ) from None
        self._layers = sum(name.endswith("EncDecAttention.q.weight") for name in self._weights)
        yes, no = (self._weights["lm_head.weight"][self._ids(word)[0]] for word in ("positive", "negative"))
        self._answer = yes - no

    def log_odds(self, sentences: Sequence[str]) -> list[float]:
        """The log odds that each sentence is positive."""
        question = self._ids(QUESTION)
        # Each encoding ends with a mark, of which only the last belongs.
        ids = [self._ids(f"Review: {text}")[:-1][:MAX_TOKENS] + question for text in sentences]
        return score_in_batches(ids, lambda batch: self._decode(self._encode(batch)) @ self._answer, BATCH)

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def _encode(self, ids: NDArray[np.int64]) -> Tensor:
        batch, length = ids.shape
        state = self._weights["shared.weight"][ids.ravel()]
        bias = self._weights[_POSITION_BIAS][_distance_buckets(length)].transpose(2, 0, 1)
        for layer in range(self._layers):
            at = f"encoder.block.{layer}.layer."
            normed = self._norm(state, f"{at}0.layer_norm")
            query, key, value = (
                self._linear(normed, f"{at}0.SelfAttention.{part}")
                .reshape(batch, length, self._heads, -1)
                .swapaxes(1, 2)
                for part in "qkv"
            )
            mixed = softmax(query @ key.swapaxes(2, 3) + bias, axis=-1) @ value
            state += self._linear(mixed.swapaxes(1, 2).reshape(len(state), -1), f"{at}0.SelfAttention.o")
            state += self._feed_forward(state, f"{at}1.")
        return self._norm(state, "encoder.final_layer_norm").reshape(batch, length, -1)

    def _decode(self, encoded: Tensor) -> Tensor:
        """The state from which the answer's first word is chosen."""
        batch, _, width = encoded.shape
        state = self._weights["shared.weight"][[0] * batch]
        for layer in range(self._layers):
            at = f"decoder.block.{layer}.layer."
            # The first token has only itself to attend to.
            own = self._linear(self._norm(state, f"{at}0.layer_norm"), f"{at}0.SelfAttention.v")
            state += self._linear(own, f"{at}0.SelfAttention.o")
            query = self._linear(self._norm(state, f"{at}1.layer_norm"), f"{at}1.EncDecAttention.q")
            to_key, to_value = (
                self._weights[f"{at}1.EncDecAttention.{part}.weight"].reshape(self._heads, -1, width)
                for part in "kv"
            )
            # With one query it is cheaper to project that, and its result, than every encoded token.
            sought = query.reshape(batch, self._heads, -1).swapaxes(0, 1) @ to_key
            mixed = softmax(sought.swapaxes(0, 1) @ encoded.swapaxes(1, 2), axis=-1) @ encoded
            values = (mixed.swapaxes(0, 1) @ to_value.swapaxes(1, 2)).swapaxes(0, 1)
            state += self._linear(values.reshape(batch, -1), f"{at}1.EncDecAttention.o")
            state += self._feed_forward(state, f"{at}2.")
        return self._norm(state, "decoder.final_layer_norm")

    def _feed_forward(self, state: Tensor, at: str) -> Tensor:
        normed = self._norm(state, f"{at}layer_norm")
        gate, hidden = (self._linear(normed, f"{at}DenseReluDense.wi_{part}") for part in "01")
        gelu = gate * (1 + np.tanh((2 / np.pi) ** 0.5 * gate * (1 + 0.044715 * gate * gate))) / 2
        return self._linear(gelu * hidden, f"{at}DenseReluDense.wo")

    def _linear(self, state: Tensor, name: str) -> Tensor:
        return state @ self._weights[f"{name}.weight"].T

    def _norm(self, state: Tensor, name: str) -> Tensor:
        scaled: Tensor = state / np.sqrt((state * state).mean(1, keepdims=True) + 1e-6)
        return scaled * self._weights[f"{name}.weight"]


def _distance_buckets(length: int) -> NDArray[np.intp]:
    """For each pair of tokens: 16 buckets each way, exact below 8 apart and then logarithmic up to 128."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    apart = np.abs(offsets)
    coarse = np.minimum(8 + (2 * np.log2(np.maximum(apart, 8) / 8)).astype(np.intp), 15)
    return np.asarray(16 * (offsets > 0) + np.where(apart < 8, apart, coarse))


def score_in_batches(
    ids: Sequence[Sequence[int]], score: Callable[[NDArray[np.int64]], Tensor], size: int
) -> list[float]:
    """Batch sentences of one length, which need no padding and so no attention mask."""
    by_length = defaultdict(list)
    for index, tokens in enumerate(ids):
        by_length[len(tokens)].append(index)
    found = np.zeros(len(ids))
    for alike in by_length.values():
        for start in range(0, len(alike), size):
            batch = alike[start : start + size]
            found[batch] = score(np.array([ids[index] for index in batch]))
    return list(found.tolist())
