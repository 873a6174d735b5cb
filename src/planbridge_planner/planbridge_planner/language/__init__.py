"""Words to goals. `understand.understand` is the way in, `meaning` has its types, and `phrases.say` the way out."""
