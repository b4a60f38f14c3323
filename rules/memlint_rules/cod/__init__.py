"""Notes against the code."""
