"""The house around the robot: its devices, and the events that go to the butler."""
