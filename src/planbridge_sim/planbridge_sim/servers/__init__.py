"""Stand-ins for Nav2, MoveIt and the controllers, written against `Body`."""
