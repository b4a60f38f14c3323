"""Failures that we can explain to the user."""


class MemlintError(Exception):
    """Its message names the cause and, where there is one, the remedy."""
