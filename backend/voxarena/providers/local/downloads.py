"""The models that the local agent needs. Asking loads none of them, and needs no network."""

from voxarena.providers.local.options import LocalOptions
from voxarena.speech.models import Download, piper_download, whisper_download

_MINILM = "Xenova/all-MiniLM-L6-v2"
ENCODER = Download(_MINILM, _MINILM, ("tokenizer.json", "onnx/model_quantized.onnx"))


def missing_models(options: LocalOptions | None = None) -> list[Download]:
    options = options or LocalOptions()
    needed = [whisper_download(options.whisper_model), piper_download(options.voice)]
    if not options.base_url:
        needed.append(ENCODER)
    return [model for model in needed if not model.is_cached]
