"""Notes beside the repository that they speak of."""
