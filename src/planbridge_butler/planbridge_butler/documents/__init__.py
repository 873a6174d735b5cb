"""The files and events that the butler shares with people, read as they type them."""
