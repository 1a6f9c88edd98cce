"""Measurements, which have no place among the tests. Run them with `make bench`."""
