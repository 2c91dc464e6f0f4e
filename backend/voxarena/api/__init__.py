"""The Python API. Its public names are those that `voxarena` itself exports."""

from loguru import logger

# Pipecat logs a banner, and then every step, through loguru's default handler.
logger.disable("pipecat")
