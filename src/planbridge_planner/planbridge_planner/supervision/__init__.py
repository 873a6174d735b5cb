"""Carry a plan out, and check each report against it."""
