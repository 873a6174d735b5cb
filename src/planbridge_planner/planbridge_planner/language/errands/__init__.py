"""Errands, times and amounts, which are read by the templates in words/files/templates."""
