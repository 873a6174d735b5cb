"""From sound to words, and back."""
