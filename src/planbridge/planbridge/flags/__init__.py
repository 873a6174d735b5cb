"""Flags that several commands share, each group with the code that acts on it."""
