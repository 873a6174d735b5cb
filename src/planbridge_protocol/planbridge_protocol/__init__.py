"""The WebSocket protocol between a robot and a planner, for both ends. It needs no ROS."""
