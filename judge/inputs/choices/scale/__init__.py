"""Makes a validator's inputs at any size, in shapes that are hard for slow solutions."""
