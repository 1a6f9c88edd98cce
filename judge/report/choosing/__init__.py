"""Reports lists of problems, progress and suggestions."""
