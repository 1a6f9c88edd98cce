"""Runs the statements of a doctest after a Python solution. See `model/doctests.py`."""
