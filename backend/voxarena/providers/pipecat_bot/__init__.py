"""A bot behind Pipecat's WebSocket transport."""
