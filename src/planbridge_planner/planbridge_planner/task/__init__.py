"""Tasks: the program, the executor that runs it, and the grounding of its descriptions."""
