"""The files that describe a simulation: worlds, robots, URDF and SRDF."""
