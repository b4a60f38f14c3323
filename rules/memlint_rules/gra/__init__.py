"""The session graph."""
