"""Text to clauses. Of the scene, only the words in its categories are known here."""
