"""Moving the robot: the base through Nav2, arms through MoveIt or their controllers, and end effectors."""
