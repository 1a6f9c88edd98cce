"""`list` and `next`: choosing a problem."""
