"""Experiments made of many judgings: verify, compare, scale, stress, generate."""
