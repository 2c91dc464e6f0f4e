"""Real recordings: who spoke when, told as the events of a call."""
