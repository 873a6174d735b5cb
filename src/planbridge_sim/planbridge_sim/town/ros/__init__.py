"""The town and its robots behind the standard ROS interfaces."""
