"""What the simulated robot publishes."""
