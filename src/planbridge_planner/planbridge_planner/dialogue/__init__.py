"""The conversation around tasks: what a text does to the task under way, and what is said when one ends."""
