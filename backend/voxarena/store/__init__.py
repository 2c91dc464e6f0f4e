"""The run index and saved settings."""
