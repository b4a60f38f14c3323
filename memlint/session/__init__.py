"""Running by itself: the hooks, their installation, the brief, guards and background jobs."""
