from google.genai import types

from voxarena.core.events import Tokens


def tokens_of(usage: types.UsageMetadata) -> Tokens:
    """Gemini counts cached tokens inside the prompt, and thoughts apart from the response."""
    prompt_text, prompt_audio = _text_and_audio(usage.prompt_tokens_details)
    tool_text, tool_audio = _text_and_audio(usage.tool_use_prompt_tokens_details)
    cached_text, cached_audio = _text_and_audio(usage.cache_tokens_details)
    said_text, said_audio = _text_and_audio(usage.response_tokens_details)
    thoughts = usage.thoughts_token_count or 0
    kinds = {
        "cached_text": cached_text,
        "cached_audio": cached_audio,
        "output_text": said_text + thoughts,
        "output_audio": said_audio,
    }
    # Unless all of the cache is split by kind, what is left of each kind is unknown too.
    if (usage.cached_content_token_count or 0) <= cached_text + cached_audio:
        kinds["input_text"] = max(0, prompt_text - cached_text) + tool_text
        kinds["input_audio"] = max(0, prompt_audio - cached_audio) + tool_audio
    parts = (
        usage.prompt_token_count,
        usage.tool_use_prompt_token_count,
        usage.response_token_count,
    )
    total = max(usage.total_token_count or 0, thoughts + sum(part or 0 for part in parts))
    return Tokens(**kinds, unattributed=max(0, total - sum(kinds.values())))


def _text_and_audio(details: list[types.ModalityTokenCount] | None) -> tuple[int, int]:
    def count(modality: types.MediaModality) -> int:
        return sum(max(0, d.token_count or 0) for d in details or [] if d.modality == modality)

    return count(types.MediaModality.TEXT), count(types.MediaModality.AUDIO)
