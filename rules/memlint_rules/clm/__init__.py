"""Statements that repeat or contradict one another."""
