"""Grok's voice agent, which speaks a dialect of OpenAI Realtime."""
