"""Holds a solution to its problem's allowed languages and forbidden names."""
