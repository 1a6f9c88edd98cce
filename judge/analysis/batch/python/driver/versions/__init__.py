"""Runs many versions of one program, each on a few inputs. `../../versions.py` asks for it."""
