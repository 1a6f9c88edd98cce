"""Build and run a program under limits. Reports facts; knows nothing of answers."""
