"""What a note mentions and states. Nothing here needs a repository."""
