"""The people node: from tracks and faces to events. Faces go no further than here."""
