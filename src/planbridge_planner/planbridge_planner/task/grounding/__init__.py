"""Noun phrases to things in the scene."""
