"""From pixels to named things."""
