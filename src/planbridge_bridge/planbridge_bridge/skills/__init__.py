"""The built-in skills. `skill_set` chooses those that suit a robot, and `planbridge_bridge.skill` has their base."""
