"""Faults that any memory file can have."""
