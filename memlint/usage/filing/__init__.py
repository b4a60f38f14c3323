"""Filing by trigger: where the lesson of a note that nobody opens would reach the agent."""
