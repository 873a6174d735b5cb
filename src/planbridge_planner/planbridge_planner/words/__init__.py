"""What words mean, in each language, and the phrases that the planner says."""
