class CommandError(Exception):
    """The command cannot go on. The message is for the person who typed it."""
