"""Recall: searching every tier of memory, and the archive."""
