"""An optional language model, for texts that the planner's own understanding cannot read."""
