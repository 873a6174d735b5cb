"""What outlasts a restart of the bridge."""
