"""What points to a line, besides the runs that reach it and the changes that help."""
