"""Any server that speaks OpenAI Realtime."""
