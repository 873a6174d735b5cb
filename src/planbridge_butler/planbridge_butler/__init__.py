"""A home assistant that notices, remembers and acts unasked. `mind.py` is where an event is decided on."""
