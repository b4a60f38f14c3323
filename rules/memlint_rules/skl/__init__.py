"""Skills, commands and subagents."""
