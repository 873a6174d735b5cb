"""The demo of a day with the butler."""
