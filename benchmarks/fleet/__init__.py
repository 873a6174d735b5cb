"""One planner and many robots."""
