"""Disk to model and back. Formats and their versions end here."""
