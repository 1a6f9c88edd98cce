"""The input language: parse, validate, generate, shrink. Pure: no files, no processes."""
