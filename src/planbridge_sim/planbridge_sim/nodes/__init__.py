"""The ROS nodes of a home: they put servers and topics together, tell the truth and take commands."""
