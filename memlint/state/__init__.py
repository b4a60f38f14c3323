"""What memlint keeps between runs."""
