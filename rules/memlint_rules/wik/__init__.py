"""Wiki entries."""
