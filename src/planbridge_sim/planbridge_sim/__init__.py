"""Simulated robots, homes and a town, which a bridge reaches only through a real robot's ROS interfaces."""
