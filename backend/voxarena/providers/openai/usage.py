from voxarena.core.events import Tokens
from voxarena.providers.openai.messages import Counts, InputCounts, ReportedUsage


def tokens_of(usage: ReportedUsage) -> Tokens:
    """OpenAI counts cached tokens inside the input. Ours are disjoint."""
    heard = usage.input_token_details or InputCounts()
    said = usage.output_token_details or Counts()
    cached = heard.cached_tokens_details or Counts()
    cached_text, cached_audio = cached.text_tokens or 0, cached.audio_tokens or 0
    kinds = {
        "cached_text": cached_text,
        "cached_audio": cached_audio,
        "output_text": said.text_tokens or 0,
        "output_audio": said.audio_tokens or 0,
    }
    # Unless all of the cache is split by kind, what is left of each kind is unknown too.
    if (heard.cached_tokens or 0) <= cached_text + cached_audio:
        kinds["input_text"] = max(0, (heard.text_tokens or 0) - cached_text)
        kinds["input_audio"] = max(0, (heard.audio_tokens or 0) - cached_audio)
    total = max(usage.total_tokens or 0, (usage.input_tokens or 0) + (usage.output_tokens or 0))
    return Tokens(**kinds, unattributed=max(0, total - sum(kinds.values())))
