"""Text models that answer in a given shape. An SDK is imported when its model is first asked."""
