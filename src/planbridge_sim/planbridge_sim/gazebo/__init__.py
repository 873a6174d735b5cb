"""Gazebo as the physics behind the simulator's servers."""
