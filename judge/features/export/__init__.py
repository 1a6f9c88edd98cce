"""Hands a problem to somebody else, as an ICPC package."""
