"""Puts the format of an input into words, from a validator's source or from `input:`."""
