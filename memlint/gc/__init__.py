"""Planners that collect a session graph. They write nothing."""
