"""One file a command. Each has a function named `command`."""
