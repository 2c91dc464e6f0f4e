"""Who may use the server."""

import secrets


class Access:
    """Kept in `app.state.access`."""

    def __init__(self, token: str | None) -> None:
        self.token = token
        self.worker_token = secrets.token_urlsafe(32)
        """For the app's own worker to send as `Authorization: Bearer`, with or without a
        VOXARENA_TOKEN. Hand it over in the environment: others can read a command line."""
