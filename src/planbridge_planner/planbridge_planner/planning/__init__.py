"""From a goal to steps that have been simulated."""
