"""Specs, events, results, errors and registries. Imports only Pydantic."""
