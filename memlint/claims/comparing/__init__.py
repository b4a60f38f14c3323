"""Ways in which two readings conflict, or one holds the other. None of them is a proof."""
