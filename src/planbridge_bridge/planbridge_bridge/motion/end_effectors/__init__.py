"""The kinds of end effector."""
