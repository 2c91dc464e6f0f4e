"""Scripts, templates and agents, as the panel reads and saves them."""
