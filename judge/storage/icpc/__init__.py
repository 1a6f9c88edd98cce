"""ICPC and Kattis problem packages, legacy and 2025-09. docs/packages.md says what is read."""
