"""The HTTP API, and the panel that it serves."""
