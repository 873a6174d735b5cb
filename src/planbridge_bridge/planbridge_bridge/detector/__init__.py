"""The detector, which runs as a node of its own."""
