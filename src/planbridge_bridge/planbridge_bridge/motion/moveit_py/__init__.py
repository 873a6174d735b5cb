"""MoveIt through moveit_py, in a process of its own."""
