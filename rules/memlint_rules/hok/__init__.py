"""Hooks in settings, plugins, skills and subagents."""
