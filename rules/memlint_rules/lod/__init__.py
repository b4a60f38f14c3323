"""Text that never reaches the agent."""
