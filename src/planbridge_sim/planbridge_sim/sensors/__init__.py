"""What the robot perceives of the home. Nothing here needs ROS."""
