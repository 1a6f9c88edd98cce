"""Finds what failing inputs share, and puts it into words."""
