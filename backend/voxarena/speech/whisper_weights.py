"""OpenAI's Whisper weights, converted once to CTranslate2's 8-bit format."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs.whisper_spec import WhisperSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from voxarena.audio.sound import Samples
from voxarena.core.errors import UsageError
from voxarena.speech.cache import building
from voxarena.speech.models import whisper_download


def convert_whisper(model: str, target: Path) -> None:
    config, generation_config, tokenizer, tensors = whisper_download(model).fetch()
    shape = json.loads(config.read_bytes())
    if shape.get("model_type") != "whisper":
        raise UsageError(f"{model} is not a Whisper model.")
    decoding = json.loads(generation_config.read_bytes())
    weights = _Weights(tensors)

    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    weights.fill_encoder(spec.encoder)
    weights.fill_decoder(spec.decoder)
    spec.register_vocabulary(_vocabulary(tokenizer, shape["vocab_size"]))
    spec.config.suppress_ids = decoding["suppress_tokens"]
    spec.config.suppress_ids_begin = decoding["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(decoding.get("lang_to_id", {}).values())
    spec.config.alignment_heads = decoding.get("alignment_heads", [])
    spec.validate()
    spec.optimize()
    with building(target) as draft:
        draft.mkdir()
        spec.save(str(draft))
        shutil.copyfile(tokenizer, draft / "tokenizer.json")


def _vocabulary(tokenizer: Path, size: int) -> list[str]:
    ids = Tokenizer.from_file(str(tokenizer)).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


class _Weights:
    """Reads and quantises one tensor at a time, so the float model is never in memory whole."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def fill_encoder(self, encoder: Any) -> None:
        for name in ("conv1", "conv2"):
            convolution = getattr(encoder, name)
            convolution.weight = self._read(f"encoder.{name}.weight")
            convolution.bias = self._read(f"encoder.{name}.bias")
        self._fill_stack(encoder, "encoder")

    def fill_decoder(self, decoder: Any) -> None:
        tied = _quantise(self._read("decoder.embed_tokens.weight"))
        decoder.embeddings.weight, decoder.embeddings.weight_scale = tied
        decoder.projection.weight, decoder.projection.weight_scale = tied
        self._fill_stack(decoder, "decoder")
        for index, layer in enumerate(decoder.layer):
            name = f"decoder.layers.{index}.encoder_attn"
            self._fill_norm(layer.attention.layer_norm, f"{name}_layer_norm")
            query, key_and_value, output = layer.attention.linear
            self._fill_linear(query, f"{name}.q_proj")
            self._fill_linear(key_and_value, f"{name}.k_proj", f"{name}.v_proj")
            self._fill_linear(output, f"{name}.out_proj")

    def _fill_stack(self, stack: Any, side: str) -> None:
        stack.position_encodings.encodings = self._read(f"{side}.embed_positions.weight")
        self._fill_norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            self._fill_norm(layer.self_attention.layer_norm, f"{name}.self_attn_layer_norm")
            inputs, output = layer.self_attention.linear
            self._fill_linear(inputs, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
            self._fill_linear(output, f"{name}.self_attn.out_proj")
            self._fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            self._fill_linear(layer.ffn.linear_0, f"{name}.fc1")
            self._fill_linear(layer.ffn.linear_1, f"{name}.fc2")

    def _fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _fill_linear(self, linear: Any, *names: str) -> None:
        weights = [self._read(f"{name}.weight") for name in names]
        linear.weight, linear.weight_scale = _quantise(np.concatenate(weights))
        # Whisper's key projections have no bias.
        no_bias = np.zeros(len(weights[0]), np.float32)
        linear.bias = np.concatenate(
            [no_bias if name.endswith("k_proj") else self._read(f"{name}.bias") for name in names]
        )

    def _read(self, name: str) -> Samples:
        with safe_open(self._path, "numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)


def _quantise(weight: Samples) -> tuple[NDArray[np.int8], Samples]:
    peaks = np.maximum(weight.max(axis=1), -weight.min(axis=1))
    scale = (127 / np.where(peaks == 0, 127, peaks)).astype(np.float32)
    weight *= scale[:, None]
    return np.rint(weight, out=weight).astype(np.int8), scale
