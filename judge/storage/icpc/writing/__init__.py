"""Writes a problem as a package of the legacy version, which every contest system reads."""
