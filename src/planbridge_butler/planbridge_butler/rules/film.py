"""A wish for a film: one is suggested by the person's taste, and the room is set for it."""

from __future__ import annotations

from planbridge_butler.documents.history import HOBBIES
from planbridge_butler.reading.words import Text, name_of, table
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn

CHILD_BELOW_YEARS = 13
_FOR_CHILDREN = ("animation", "documentary", "musical")
_REMEMBERED = 10


def is_wished(text: Text) -> bool:
    """Whether somebody wants to watch a film here and now."""
    clauses = [clause for clause in text.clauses() if clause.affirms("film_wish")]
    return any(not clause.has("film_elsewhere", "later", "past", "negation", "switch.off") for clause in clauses)


def suggest(turn: ButlerTurn, person: PersonState, wish: Text) -> None:
    """Offers a film of the genre asked for or liked, fit for the person's age, and sets the room for it."""
    record = turn.record_of(person)
    asked = [genre for genre in wish.which("genre") if wish.affirms(f"genre.{genre}")]
    liked = _liked_genres(record.notes(HOBBIES) if record else [])
    genres = asked or [genre for genre in liked if not wish.denies(f"genre.{genre}")]
    if ((record.age if record else None) or person.age or CHILD_BELOW_YEARS) < CHILD_BELOW_YEARS:
        genres = [genre for genre in genres if genre in _FOR_CHILDREN] or ["animation"]
    films = [(film, genre) for genre in genres or ["any"] for film in table("films", turn.language)[genre]]
    lately = turn.state.films.get(person.name, [])
    film, genre = min(films, key=lambda it: lately.index(it[0]) if it[0] in lately else -1)
    if record:
        turn.state.films[person.name] = [*(other for other in lately if other != film), film][-_REMEMBERED:]
    key = "suggest_film_by_taste" if genre in liked and turn.is_in_private(person) else "suggest_film"
    turn.say(person, key, film=film, genre=name_of(genre, turn.language))
    if not any(other.is_asleep for other in turn.at_home):
        turn.switch(turn.home.room.devices("television"), True)
    turn.switch(turn.home.room.devices("curtain", "lamp"), False)


def _liked_genres(notes: list[str]) -> list[str]:
    """The latest first. A dislike reaches over a list: "hates horror and war films"."""
    liked: list[str] = []
    for note in notes:
        is_liked, named = True, []
        for clause in Text(note).clauses():
            if clause.has("liking", "disliking", "negation"):
                is_liked = not clause.has("disliking", "negation")
            liked = [genre for genre in liked if genre not in clause.which("genre")]
            named += clause.which("genre") if is_liked else []
        liked = named + liked
    return liked
