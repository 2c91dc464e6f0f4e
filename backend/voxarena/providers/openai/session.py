"""The settings sent when the line opens."""

from typing import Any

from voxarena.core.agent import Brief
from voxarena.providers.openai.options import OpenAIOptions

RATE = 24_000
PCM = {"type": "audio/pcm", "rate": RATE}


def session_settings(brief: Brief, options: OpenAIOptions) -> dict[str, Any]:
    hearing = given(
        format=PCM,
        turn_detection=_turn_detection(options),
        noise_reduction=given(type=options.noise_reduction) or None,
        transcription=given(model=options.transcription_model) or None,
    )
    speaking = given(format=PCM, voice=options.voice or None, speed=options.speed)
    return given(
        type="realtime",
        instructions=brief.system_prompt,
        output_modalities=["audio"],
        audio={"input": hearing, "output": speaking},
        tools=[{"type": "function", **tool.model_dump()} for tool in brief.tools],
        reasoning=given(effort=options.reasoning_effort) or None,
        temperature=options.temperature,
    )


def _turn_detection(options: OpenAIOptions) -> dict[str, Any]:
    tuning = (
        {"eagerness"}
        if options.turn_detection == "semantic_vad"
        else {"threshold", "prefix_padding_ms", "silence_duration_ms"}
    )
    return {
        "type": options.turn_detection,
        "create_response": True,
        **options.model_dump(include={"interrupt_response", *tuning}),
    }


def given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
