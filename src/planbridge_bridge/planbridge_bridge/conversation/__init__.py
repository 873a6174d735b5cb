"""What the robot says aloud, and what it asks people."""
