"""Calls on literals, as the cases of a doctest hold them: how to read, draw and shrink them."""
