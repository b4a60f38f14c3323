"""What git and the source files say."""
