"""Carrying out a planner's actions: the runner, the guard and the stop."""
