"""The robot's side of planbridge: a lifecycle node that reports the scene to a planner and executes its actions."""
