"""Groups Chinese tokens into noun phrases, each in English order and led by its preposition."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.tokens import Token, marked

_NOMINAL = ("the", "a", "all", "each", "other", "classifier", "it", "them", "me", "thing", "there", "here", "matching")
_DIRECTED = {"on": "onto", "in": "into"}

Chunk = list[Token]  # a noun phrase, with its preposition if it has one, or a single other token


def chunks_of(tokens: list[Token]) -> list[Chunk]:
    """Cut a clause into noun phrases and single other tokens. A locality word such as 上 becomes a preposition."""
    chunks: list[Chunk] = []
    at = 0
    while at < len(tokens):
        opener = tokens[at] if tokens[at].prep and not tokens[at].has("locality") else None
        phrase, end = _noun_phrase(tokens, at + bool(opener))
        if not phrase:
            chunks.append([tokens[at]])
            at += 1
            continue
        if end < len(tokens) and tokens[end].has("locality"):
            place, end = tokens[end].prep, end + 1
            if opener is None or opener.prep != "from":
                directed = opener is not None and opener.prep != "at"
                opener = Token("", prep=_DIRECTED.get(place, place) if directed else place)
        chunks.append([opener, *phrase] if opener else phrase)
        at = end
    return chunks


def is_unknown(token: Token) -> bool:
    """Whether the lexicon gave this word no meaning at all."""
    return bool(token.text) and token == Token(token.text)


def is_nominal(token: Token) -> bool:
    """Whether the token can be part of a noun phrase. An unknown word can, and a verb cannot."""
    is_described = token.noun or token.quality or token.number is not None or token.ordinal or is_unknown(token)
    return bool(is_described or token.has(*_NOMINAL, "name")) and not token.verb


def _noun_phrase(tokens: list[Token], at: int) -> tuple[list[Token], int]:
    """A place that describes the noun comes after it: 桌子 上 的 苹果 gives 苹果, that is on 桌子."""
    phrase: list[Token] = []
    place: list[Token] = []
    while at < len(tokens):
        token, after = [*tokens[at : at + 2], Token("")][:2]
        if phrase and token.has("locality") and after.has("owner"):
            phrase, head = _count_and_rest(phrase)
            place = [marked("that"), marked("is"), Token("", prep=token.prep), *head, *place[2:]]
            at += 1
        elif phrase and token.has("owner"):
            phrase = _as_an_owner(phrase, after)
        elif is_nominal(token) and _goes_on(phrase, tokens[at - 1], token):
            phrase.append(token)
        else:
            break
        at += 1
    return _counted(phrase or ([marked("one")] if place else [])) + place, at


def _count_and_rest(phrase: list[Token]) -> tuple[list[Token], list[Token]]:
    """In 所有 桌子 上 的 苹果 it is the apples that are counted."""
    counting = [at for at, token in enumerate(phrase[:2]) if token.has("all") or token.number is not None]
    return [phrase[at] for at in counting], [token for at, token in enumerate(phrase) if at not in counting]


def _as_an_owner(phrase: list[Token], after: Token) -> list[Token]:
    """红 的 is the red one."""
    headed = phrase if is_nominal(after) or _is_complete(phrase) else [*phrase, marked("one")]
    return [replace(token, marks=frozenset({"the"})) if token.has("me") else token for token in headed]


def _is_complete(phrase: list[Token]) -> bool:
    return any(it.noun or (it.has("it", "them", "me", "thing") and not it.has("the")) for it in phrase[-1:])


def _goes_on(phrase: list[Token], before: Token, token: Token) -> bool:
    if phrase and phrase[-1].has("me", "it", "them") and not phrase[-1].has("the"):
        return False
    return not _is_complete(phrase) or bool(token.noun) or is_unknown(token) or before.has("owner")


def _counted(phrase: list[Token]) -> list[Token]:
    """A bare classifier is "a": 拿 个 苹果."""
    if phrase and phrase[0].has("classifier"):
        return [marked("a"), *phrase[1:]]
    if any(token.has("them") and token.has("the") for token in phrase[:-1]):
        return [marked("all"), *phrase]
    if len(phrase) > 1 and phrase[-1].has("classifier"):
        return [*(t for t in phrase[:-1] if not t.has("the") or len(phrase) == 2), marked("one")]
    order = sorted(phrase, key=lambda t: not (t.has("the", "a", "all", "each", "other", "classifier") or t.number))
    return order if any(token.noun for token in phrase) else phrase
