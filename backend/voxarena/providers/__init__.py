"""Adapters: the one stage of a call that depends on the agent."""
