"""What is true in the simulated home, and how the robot changes it. Nothing here needs ROS."""
