"""The planner: it reads instructions, plans with a robot's declared skills, and monitors the execution."""
