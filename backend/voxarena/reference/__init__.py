"""An agent with known delays, which keeps its own account of the truth."""
