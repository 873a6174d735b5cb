"""Work out what a robot's declared skills do."""
