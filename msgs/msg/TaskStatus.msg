# The planner's view of a task.
Step task
Step[] steps
