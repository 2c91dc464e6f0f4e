"""OpenAI Realtime, and the services that speak its protocol."""
