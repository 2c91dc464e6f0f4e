"""Pipecat's STT, LLM and TTS services, as the stages of a cascade."""
