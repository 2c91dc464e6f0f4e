def greeting_request(first_message: str) -> str:
    """Neither vendor speaks a given text, so the model is asked to."""
    return f"The call has just connected. Say exactly this, and nothing else: {first_message}"
