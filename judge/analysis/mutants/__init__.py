"""Small edits of a Python program: the usual slips, and the changes that usually fix one.

An edit replaces spans of the user's own text, so all else stays as it was written.
`catalogue.py` lists the kinds of edit, and `places.py` has what they are written with.
"""
