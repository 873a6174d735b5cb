"""What each kind of end effector feels."""
