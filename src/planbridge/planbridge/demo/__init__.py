"""What `planbridge demo` plays: one task, or a day at home."""
