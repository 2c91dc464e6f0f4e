"""The settings sent when the line opens. No history is declared, so the server waits for none."""

from google.genai import types

from voxarena.core.agent import Brief
from voxarena.providers.gemini.options import GeminiOptions


def session_settings(brief: Brief, options: GeminiOptions) -> types.LiveConnectConfig:
    declarations = [
        # `parameters` takes only a subset of JSON Schema; this field takes a template's as it is.
        types.FunctionDeclaration(
            name=tool.name, description=tool.description, parameters_json_schema=tool.parameters
        )
        for tool in brief.tools
    ]
    voice = types.PrebuiltVoiceConfig(voice_name=options.voice)
    level = options.thinking_level
    return types.LiveConnectConfig(
        response_modalities=[types.Modality.AUDIO],
        system_instruction=brief.system_prompt,
        tools=[types.Tool(function_declarations=declarations)] if declarations else None,
        temperature=options.temperature,
        speech_config=types.SpeechConfig(
            voice_config=types.VoiceConfig(prebuilt_voice_config=voice),
            language_code=options.language,
        ),
        thinking_config=(
            types.ThinkingConfig(thinking_level=types.ThinkingLevel[level.upper()])
            if level
            else None
        ),
        input_audio_transcription=types.AudioTranscriptionConfig(),
        output_audio_transcription=types.AudioTranscriptionConfig(),
        realtime_input_config=_turn_detection(options),
    )


def _turn_detection(options: GeminiOptions) -> types.RealtimeInputConfig:
    start, end = options.start_sensitivity.upper(), options.end_sensitivity.upper()
    return types.RealtimeInputConfig(
        automatic_activity_detection=types.AutomaticActivityDetection(
            start_of_speech_sensitivity=types.StartSensitivity[f"START_SENSITIVITY_{start}"],
            end_of_speech_sensitivity=types.EndSensitivity[f"END_SENSITIVITY_{end}"],
            prefix_padding_ms=options.prefix_padding_ms,
            silence_duration_ms=options.silence_duration_ms,
        ),
        activity_handling=(
            types.ActivityHandling.START_OF_ACTIVITY_INTERRUPTS
            if options.interrupt_response
            else types.ActivityHandling.NO_INTERRUPTION
        ),
    )
