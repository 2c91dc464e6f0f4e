"""A phone bot, reached at its media socket with VoxArena in Twilio's place."""
