"""What deployed bots have in common: they send audio, and mark no responses in it."""
