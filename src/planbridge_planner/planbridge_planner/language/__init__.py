"""From words to a task program. Nothing here knows where things are, or how a task is carried out."""
