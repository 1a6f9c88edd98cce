"""The parts of the search for a fix, which `../fixing.py` starts."""
