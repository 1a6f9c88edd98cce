"""The driver that counts all of a run's work, for `counting.py`. The search does not load it."""
