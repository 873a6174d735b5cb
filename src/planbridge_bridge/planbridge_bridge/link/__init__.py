"""The planner and the people who instruct the robot."""
