"""Kinematics and path planning for the stand-in servers. Nothing here needs ROS."""
