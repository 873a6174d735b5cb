"""Scenes, goals, hazard rules and the files that describe a home, for bridge, planner and simulator alike."""
