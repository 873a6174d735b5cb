"""The parts of a first configuration: what the live graph tells, and the settings that follow from it."""
