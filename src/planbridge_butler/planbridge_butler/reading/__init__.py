"""What an activity or a sentence means. The words themselves are in words/."""
