"""What the adapters that cross a network share."""
