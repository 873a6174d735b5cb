"""Other people's text on a terminal."""


def printable(text: str) -> str:
    """It must not get there as control sequences."""
    return "".join(character if character.isprintable() else " " for character in text)
