# The town's robot: the rover, at walking speed.
version: 1
urdf: ../../robots/rover.urdf
base: {radius: 0.22, max_speed: 1.2, max_turn_rate: 2.0}
