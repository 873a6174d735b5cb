"""Looking at a live robot without moving it: doctor, init and saving a place."""
