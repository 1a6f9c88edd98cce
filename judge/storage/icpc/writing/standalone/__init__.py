"""Programs that are copied into a package. They need Python 3.8 or PyPy, and nothing of ours."""
