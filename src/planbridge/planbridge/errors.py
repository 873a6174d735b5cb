"""The error by which a command ends with a message instead of a traceback."""


class CommandError(Exception):
    """The command cannot go on. The message is for the person who typed it."""
