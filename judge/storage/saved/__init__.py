"""Folders in which BaekjoonHub or LeetHub saved problems and their accepted solutions."""
