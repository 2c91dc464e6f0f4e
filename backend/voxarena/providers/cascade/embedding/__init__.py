"""The default brain: it matches meanings and fills schemas, with no language model."""
