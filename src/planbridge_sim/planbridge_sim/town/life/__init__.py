"""What moves in the town: robots and residents, on its streets. It needs no ROS."""
