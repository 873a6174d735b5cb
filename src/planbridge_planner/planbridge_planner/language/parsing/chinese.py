"""Puts one Chinese clause into English order: 把 桌子 上 的 苹果 放 进 冰箱 becomes 放, 苹果, on 桌子, into 冰箱."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.tokens import Token, marked

_QUESTIONS = ("where", "what", "who", "how_many", "what_colour")
_NOMINAL = ("the", "a", "all", "each", "other", "classifier", "it", "them", "me", "thing", "there", "here", "matching")
_DIRECTED = {"on": "onto", "in": "into"}

Chunk = list[Token]  # a noun phrase, with its preposition if it has one, or a single other token


def reorder(clause: list[Token]) -> list[Token]:
    tokens = _tidied(clause)
    timing = [token for token in tokens[-1:] if token.has("before", "after")]  # 洗盘子之前
    chunks = _chunks(tokens[: len(tokens) - len(timing)])
    if timing and chunks and chunks[0][0].prep == "at":
        chunks[0] = chunks[0][1:]
    chunks = [chunk for chunk in chunks if chunk]
    if not any(chunk[0].verb for chunk in chunks):
        return timing + _without_verb(chunks)
    ordered, start = timing, 0
    verbs = [index for index, chunk in enumerate(chunks) if chunk[0].verb]
    for verb, following in zip(verbs, [*verbs[1:], None], strict=True):
        end = following or len(chunks)
        while following and end > verb + 1 and _comes_before_verb(chunks, end - 1):
            end -= 1
        joiner = marked("and" if chunks[verb][0].has("errand") else "then")  # 去每个房间拍照 takes one in each
        ordered += ([joiner] if start else []) + _one_verb(chunks[start:verb], chunks[verb], chunks[verb + 1 : end])
        start = end
    return ordered


def _tidied(clause: list[Token]) -> list[Token]:
    tokens: list[Token] = []
    for index, token in enumerate(clause):
        before = tokens[-1] if tokens else Token("")
        if token.text in ("他", "她"):
            token = Token("him", marks=token.marks)
        elif token.prep in ("to", "at") and _is_a_journey(clause, index, tokens):
            token = Token(token.text, verb="go")
        counted = before.number is not None or before.has("the", "each", "how_many")
        is_last = all(other.has("filler") for other in clause[index + 1 :])
        if token.has("filler") and not (token.has("classifier") and counted):
            continue
        if token.verb == "go" and is_last and any(other.verb for other in tokens):  # 拿 到 厨房 去, 拿 个 苹果 来
            hither = token.text.endswith("来") and not any(other.prep in ("to", "into") for other in tokens)
            tokens = [replace(t, verb="bring") if hither and t.verb in ("take", "get") else t for t in tokens]
        elif token.verb == "examine" and is_last and any(other.verb == "go" for other in tokens):
            pass  # 去 花园 看看
        elif token.prep == "except" and token.has("locality") and any(other.prep == "except" for other in tokens):
            pass  # 除了 苹果 以外
        elif token.verb and before.number == 1 and tokens[-2:-1] == [token]:
            tokens.pop()  # 洗 一 洗
        elif _is_unknown(token) and _is_unknown(before):
            tokens[-1] = Token(before.text + token.text)
        else:
            tokens += (
                [marked("owner"), token] if token.has("the") and before.has("locality") else [token]
            )  # 床 上 那 本 书
    verbs = [token for token in tokens if token.verb]
    if not verbs and (giving := next((token for token in tokens if token.has("giving")), None)):
        tokens.insert(tokens.index(giving), Token(giving.text, verb="bring"))
    if not verbs and len(tokens) > 2 and tokens[0].has("i") and tokens[1].text == "要":
        tokens[1] = replace(tokens[1], verb="want")
    if not verbs and tokens and tokens[0].prep == "to" and not tokens[0].has("giving"):
        tokens.insert(0, Token(tokens[0].text, verb="go"))
    return tokens


def _is_a_journey(clause: list[Token], index: int, before: list[Token]) -> bool:
    """Whether a preposition sends the robot somewhere: 到 厨房 拿 苹果, 在 门口 拍照."""
    verb = next((token for token in clause[index + 1 :] if token.verb), Token(""))
    if any(token.verb or token.has("object") or token.noun for token in before) or not clause[index + 1 :]:
        return False
    is_to_a_place = not clause[index + 1].has("there", "here")
    return is_to_a_place and (clause[index].text == "到" or (clause[index].text == "在" and verb.has("errand")))


def _is_unknown(token: Token) -> bool:
    return bool(token.text) and token == Token(token.text) and token.text != "要"


def _is_nominal(token: Token) -> bool:
    described = (
        token.noun
        or token.quality
        or token.number is not None
        or token.ordinal
        or token.has("name")
        or _is_unknown(token)
    )
    return bool(described or token.has(*_NOMINAL)) and not token.verb


def _chunks(tokens: list[Token]) -> list[Chunk]:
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


def _noun_phrase(tokens: list[Token], at: int) -> tuple[list[Token], int]:
    """A place that describes the noun comes after it: 桌子 上 的 苹果 gives 苹果, that is on 桌子."""
    phrase: list[Token] = []
    place: list[Token] = []
    while at < len(tokens):
        token, after = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else Token("")
        complete = any(t.noun or (t.has("it", "them", "me", "thing") and not t.has("the")) for t in phrase[-1:])
        if token.has("locality") and after.has("owner") and phrase:
            lead = [t for t in phrase[:2] if t.has("all") or t.number is not None]
            head = [t for t in phrase if not any(t is other for other in lead)]
            place = [marked("that"), marked("is"), Token("", prep=token.prep), *head, *place[2:]]
            phrase, at = lead, at + 2
        elif token.has("owner") and phrase:
            phrase += [] if _is_nominal(after) or complete else [marked("one")]
            phrase = [replace(t, marks=frozenset({"the"})) if t.has("me") else t for t in phrase]
            at += 1
        elif _is_nominal(token) and not (
            complete and not (token.noun or _is_unknown(token)) and not tokens[at - 1].has("owner")
        ):
            if phrase and phrase[-1].has("me", "it", "them") and not phrase[-1].has("the"):
                break
            phrase.append(token)
            at += 1
        else:
            break
    return _numbered(phrase or ([marked("one")] if place else [])) + place, at


def _numbered(phrase: list[Token]) -> list[Token]:
    """A bare classifier is "a": 拿 个 苹果."""
    if phrase and phrase[0].has("classifier"):
        return [marked("a"), *phrase[1:]]
    if any(token.has("them") and token.has("the") for token in phrase[:-1]):
        return [marked("all"), *phrase]
    if len(phrase) > 1 and phrase[-1].has("classifier"):
        return [*(t for t in phrase[:-1] if not t.has("the") or len(phrase) == 2), marked("one")]
    order = sorted(phrase, key=lambda t: not (t.has("the", "a", "all", "each", "other", "classifier") or t.number))
    return order if any(token.noun for token in phrase) else phrase


def _comes_before_verb(chunks: list[Chunk], index: int) -> bool:
    """Whether a chunk between two verbs belongs to the second."""
    first = chunks[index][0]
    return (
        first.has("object", "not", "and", "after")
        or first.prep in ("from", "with")
        or (first.has("giving") and chunks[index + 1][0].verb in ("take", "get", "bring"))
        or chunks[index - 1][0].has("object")
    )


def _one_verb(before: list[Chunk], verb: Chunk, after: list[Chunk]) -> list[Token]:
    wants, goes = verb[0].verb == "want", verb[0].verb == "go"
    lead = [chunk for chunk in before if chunk[0].has("not", "modifier") or (chunk[0].has("i") and wants)]
    if verb[0].has("errand"):
        before = [chunk for chunk in before if not (chunk[-1].has("there", "here") and len(chunk) <= 2)]
    if goes:  # 去 沙发 那里, 去 两次 厨房
        after = [chunk for chunk in after if not (len(after) > 1 and chunk[0].has("there") and len(chunk) == 1)]
        after.sort(key=lambda chunk: chunk[0].has("modifier"))
        after = [
            [Token("", prep="to"), *chunk] if _is_nominal(chunk[0]) and chunk is after[0] else chunk for chunk in after
        ]
    rest = [chunk for chunk in before if chunk not in lead and not chunk[0].has("object", "after")]
    while rest and rest[0][0].has("and"):
        rest.pop(0)
    floating = [chunk for chunk in rest if len(chunk) == 1 and chunk[0].has("all", "too", "matching")]
    things = [chunk for chunk in rest if not chunk[0].prep and chunk not in floating]
    if any(chunk[0].has("all") for chunk in floating) and things and things[0][0].number is None:
        things[0] = [marked("all"), *things[0]] if not things[0][0].has("it", "them") else things[0]
    places = [chunk for chunk in rest if chunk[0].prep]
    marks = [chunk for chunk in floating if not chunk[0].has("all")]
    if verb[0].verb in ("take", "get", "remove") and any(chunk[0].has("giving") for chunk in places + after):
        verb = [replace(verb[0], verb="bring")]
    if verb[0].verb in ("return", "put", "move", "throw", "store"):  # 香蕉 放 冰箱
        after = [
            chunk if chunk[0].prep or not things or chunk[0].has("origin") else [Token("", prep="to"), *chunk]
            for chunk in after
        ]
    places.sort(key=lambda chunk: chunk[0].prep != "from")
    return [token for chunk in (*lead, verb, *things, *after, *places, *marks) for token in chunk]


def _without_verb(chunks: list[Chunk]) -> list[Token]:
    """A statement or a question. Question words come to the front, and "in the fridge is milk" is turned round."""
    tokens = [token for chunk in chunks for token in chunk]
    asking = [token for token in tokens if token.has(*_QUESTIONS)]
    split = next((index for index, chunk in enumerate(chunks) if chunk[0].has("exists", "none")), 0)
    if split:
        place = chunks[:split] if chunks[0][0].prep else [[Token("", prep="at")], *chunks[:split]]
        tokens = [token for chunk in chunks[split:] + place for token in chunk]
    if not asking:
        return [token for token in tokens if not token.has("asks") or token.has("exists")]
    kept = [t for t in tokens if t not in asking and not t.has("exists", "is")]
    kept = [t for t in kept if not t.has("all", "classifier")]
    while kept and (kept[-1].prep or kept[0].has("a")):
        kept.pop(-1 if kept[-1].prep else 0)
    return asking + kept
