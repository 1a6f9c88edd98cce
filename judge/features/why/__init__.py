"""`why`: from a failing input to its cause, its line and the smallest fix."""
