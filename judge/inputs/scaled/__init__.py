"""Makes the inputs of an `input:` description at any size, in any shape."""
