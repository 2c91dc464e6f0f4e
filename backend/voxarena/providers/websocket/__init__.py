"""A bot that speaks raw PCM over a WebSocket."""
