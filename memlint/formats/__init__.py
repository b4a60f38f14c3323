"""Bytes to values, with positions."""
