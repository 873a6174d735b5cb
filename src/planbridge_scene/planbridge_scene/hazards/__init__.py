"""Household hazards: the rules, and what they say of a change to a scene."""
