"""Runs as background jobs: the queue, the worker, and the books that the server keeps on both."""
