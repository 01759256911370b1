"""DistilBERT fine-tuned on SST-2 (Sanh et al. 2019), which labels sentences for train_sentiment.py.

Its six layers are a few matrix products, so numpy runs them and nobody has to install PyTorch.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.special import ndtr, softmax
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from platewise.dining.sentiment.transformer import score_in_batches

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
LAYERS, HEADS = 6, 12
MAX_TOKENS = 128
BATCH = 32

Tensor = NDArray[np.float32]


class DistilBert:
    def __init__(self) -> None:
        self._weights: dict[str, Tensor] = load_file(hf_hub_download(MODEL, "model.safetensors"))
        vocabulary = Path(hf_hub_download(MODEL, "vocab.txt"))
        tokens = vocabulary.read_text(encoding="utf-8").removesuffix("\n").split("\n")
        tokenizer = Tokenizer(models.WordPiece({token: index for index, token in enumerate(tokens)}))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer = tokenizer.compile()
        self._start, self._end = tokens.index("[CLS]"), tokens.index("[SEP]")

    def log_odds(self, sentences: Sequence[str]) -> list[float]:
        """The log odds that each sentence is positive."""
        ids = [[self._start, *self._tokenizer.encode(text).ids[:MAX_TOKENS], self._end] for text in sentences]
        return score_in_batches(ids, self._forward, BATCH)

    def _forward(self, ids: NDArray[np.int64]) -> Tensor:
        batch, length = ids.shape
        state = self._weights["distilbert.embeddings.word_embeddings.weight"][ids]
        state += self._weights["distilbert.embeddings.position_embeddings.weight"][:length]
        state = self._norm(state.reshape(batch * length, -1), "distilbert.embeddings.LayerNorm")
        for layer in range(LAYERS):
            at = f"distilbert.transformer.layer.{layer}."
            query, key, value = (
                self._linear(state, f"{at}attention.{part}_lin")
                .reshape(batch, length, HEADS, -1)
                .swapaxes(1, 2)
                for part in "qkv"
            )
            attention = softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5, axis=-1)
            mixed = (attention @ value).swapaxes(1, 2).reshape(state.shape)
            state = self._norm(state + self._linear(mixed, f"{at}attention.out_lin"), f"{at}sa_layer_norm")
            hidden = self._linear(state, f"{at}ffn.lin1")
            hidden *= ndtr(hidden)
            state = self._norm(state + self._linear(hidden, f"{at}ffn.lin2"), f"{at}output_layer_norm")
        logits = self._linear(np.maximum(self._linear(state[::length], "pre_classifier"), 0), "classifier")
        return logits[:, 1] - logits[:, 0]

    def _linear(self, state: Tensor, name: str) -> Tensor:
        return state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, state: Tensor, name: str) -> Tensor:
        standard: Tensor = (state - state.mean(1, keepdims=True)) / np.sqrt(
            state.var(1, keepdims=True) + 1e-12
        )
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
