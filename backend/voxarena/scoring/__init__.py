"""Figures and verdicts, from a recording and its spec alone."""
