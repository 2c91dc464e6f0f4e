"""Sentence embeddings from MiniLM."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voxarena.providers.cascade.keyless import ENCODER
from voxarena.speech.models import onnx_session

_LONGEST_TOKENS = 128


def likeness(text: str, others: Iterable[str]) -> float:
    """The cosine between a text and the nearest of the others; 0 if there are none."""
    return max((float(embed(text) @ embed(other)) for other in others), default=0)


# One text at a time: the model quantises by batch, so a text's neighbours would shift its vector.
@lru_cache(maxsize=8192)
def embed(text: str) -> NDArray[np.float32]:
    tokenizer, session = _load()
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
    mean = session.run(None, feed)[0][0].mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean), np.float32)


@cache
def _load() -> tuple[Tokenizer, onnxruntime.InferenceSession]:
    vocabulary, model = ENCODER.fetch()
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST_TOKENS)
    return tokenizer, onnx_session(model, threads=1)
