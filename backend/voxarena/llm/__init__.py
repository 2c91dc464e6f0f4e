"""Text models that answer in words or in a given shape. An SDK is imported on first use."""
