"""An optional language model, which writes programs for texts that the planner's own parser cannot read."""
