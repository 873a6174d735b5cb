"""Puts one Chinese clause into English order: 把 桌子 上 的 苹果 放 进 冰箱 becomes 放, 苹果, on 桌子, into 冰箱."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.chinese_nouns import Chunk, chunks_of, is_nominal, is_unknown
from planbridge_planner.language.parsing.tokens import Token, marked

_QUESTIONS = ("where", "what", "who", "how_many", "what_colour")
_PUTTING = ("return", "put", "move", "throw", "store")
_NOTHING = Token("")


def reorder(clause: list[Token]) -> list[Token]:
    """The clause's tokens in English order, with a closing "before" or "after" moved to the front."""
    tokens = _with_a_verb(_without_last_verb(_tidied(_with_journey(clause))))
    timing = [token for token in tokens[-1:] if token.has("before", "after")]  # 洗盘子之前
    chunks = chunks_of(tokens[: len(tokens) - len(timing)])
    if timing and chunks and chunks[0][0].prep == "at":
        chunks = list(filter(None, [chunks[0][1:], *chunks[1:]]))
    return timing + (_with_verbs(chunks) if any(chunk[0].verb for chunk in chunks) else _without_verb(chunks))


def _with_journey(clause: list[Token]) -> list[Token]:
    """A preposition may send the robot somewhere: 到 厨房 拿 苹果, 在 门口 拍照."""
    for at, token in enumerate(clause[:-1]):
        if token.verb or token.noun or token.has("object"):
            break
        verb = next((it for it in clause[at + 1 :] if it.verb), _NOTHING)
        sends = token.text == "到" or (token.text == "在" and verb.has("errand"))
        if sends and not clause[at + 1].has("there", "here"):
            return [*clause[:at], Token(token.text, verb="go"), *clause[at + 1 :]]
    return clause


def _tidied(clause: list[Token]) -> list[Token]:
    done: list[Token] = []
    for token, after in zip(clause, [*clause[1:], _NOTHING], strict=False):
        before = done[-1] if done else _NOTHING
        if token.verb and before.number == 1 and done[-2:-1] == [token]:
            done.pop()  # 洗 一 洗
        elif is_unknown(token) and is_unknown(before):
            done[-1] = Token(before.text + token.text)
        elif not (token.prep == "except" and token.has("locality") and any(it.prep == "except" for it in done)):
            done += _in_context(before, token, after)  # the 以外 of 除了 苹果 以外 is left out
    return done


def _in_context(before: Token, token: Token, after: Token) -> list[Token]:
    is_counted = before.number is not None or before.has("the", "each", "how_many")
    if token.text in ("他", "她"):
        return [Token("him", marks=token.marks)]
    if after.noun and ((token.text == "把" and is_counted) or token.text in ("杯", "碗")) and after.noun != "cabinet":
        return [Token(token.text, marks=frozenset({"classifier"}))]  # 两 把 椅子, 来 杯 水
    if token.has("giving") and after.verb:  # 把 它 给 扔了
        return []
    if token.has("filler") and not (token.has("classifier") and is_counted):
        return []
    return [marked("owner"), token] if token.has("the") and before.has("locality") else [token]  # 床 上 那 本 书


def _without_last_verb(tokens: list[Token]) -> list[Token]:
    """It may only give a direction or a purpose: 拿 到 厨房 去, 拿 个 苹果 来, 去 花园 看看."""
    *rest, last = tokens or [_NOTHING]
    verbs = {token.verb for token in rest} - {""}
    if last.verb == "go" and verbs:
        hither = last.text.endswith("来") and not any(it.prep in ("to", "into") for it in rest)
        return [replace(it, verb="bring") if hither and it.verb in ("take", "get") else it for it in rest]
    return rest if last.verb == "examine" and "go" in verbs else tokens


def _with_a_verb(tokens: list[Token]) -> list[Token]:
    """给 我 水, 我 要 水, 来 杯 水 and 到 厨房 are all commands."""
    verbs = [at for at, token in enumerate(tokens) if token.verb]
    for at in verbs:
        if tokens[at].text == "来" and any(it.has("classifier", "a") or it.number for it in tokens[at + 1 : at + 2]):
            tokens[at] = replace(tokens[at], verb="bring")
    if verbs or not tokens:
        return tokens
    if giving := [at for at, token in enumerate(tokens) if token.has("giving")]:
        return [*tokens[: giving[0]], Token("给", verb="bring"), *tokens[giving[0] :]]
    return _wish_or_way(*tokens)


def _wish_or_way(first: Token, *rest: Token) -> list[Token]:
    if first.has("i") and rest[1:] and rest[0].has("wish"):
        return [first, replace(rest[0], verb="want"), *rest[1:]]
    return [Token(first.text, verb="go"), first, *rest] if first.prep == "to" else [first, *rest]


def _with_verbs(chunks: list[Chunk]) -> list[Token]:
    ordered: list[Token] = []
    verbs, start = [at for at, chunk in enumerate(chunks) if chunk[0].verb], 0
    for verb, following in zip(verbs, [*verbs[1:], None], strict=True):
        end = following or len(chunks)
        while following and end > verb + 1 and _comes_before_verb(chunks, end - 1):
            end -= 1
        if start:
            ordered.append(marked("and" if chunks[verb][0].has("errand") else "then"))  # 去每个房间拍照: one in each
        ordered += _one_verb(chunks[start:verb], chunks[verb][0], chunks[verb + 1 : end])
        start = end
    return ordered


def _comes_before_verb(chunks: list[Chunk], index: int) -> bool:
    """Whether a chunk between two verbs belongs to the second."""
    first = chunks[index][0]
    return (
        first.has("object", "not", "and", "after")
        or first.prep in ("from", "with")
        or (first.has("giving") and chunks[index + 1][0].verb in ("take", "get", "bring"))
        or chunks[index - 1][0].has("object")
    )


def _one_verb(before: list[Chunk], verb: Token, after: list[Chunk]) -> list[Token]:
    lead = [it for it in before if it[0].has("not", "modifier") or (it[0].has("i") and verb.verb == "want")]
    things, places, marks = _fronted([chunk for chunk in before if chunk not in lead], verb)
    if verb.verb in ("take", "get", "remove") and any(chunk[0].has("giving") for chunk in places + after):
        verb = replace(verb, verb="bring")
    after = _destination(after) if verb.verb == "go" else _targets(after) if things and verb.verb in _PUTTING else after
    return sum([*lead, [verb], *things, *after, *places, *marks], list[Token]())


def _fronted(before: list[Chunk], verb: Token) -> tuple[list[Chunk], list[Chunk], list[Chunk]]:
    """What stands before a verb: its objects, its places, and words such as 也."""
    things: list[Chunk] = []
    places: list[Chunk] = []
    marks: list[Chunk] = []
    for chunk in before:
        is_idle = verb.has("errand") and chunk[-1].has("there", "here") and len(chunk) <= 2
        if is_idle or chunk[0].has("object", "after") or (chunk[0].has("and") and not (things or places or marks)):
            continue
        if len(chunk) == 1 and chunk[0].has("all"):  # 苹果 都 放
            things[:1] = map(_all_of, things[:1])
        else:
            is_a_mark = len(chunk) == 1 and chunk[0].has("too", "matching")
            (marks if is_a_mark else places if chunk[0].prep else things).append(chunk)
    return things, sorted(places, key=lambda chunk: chunk[0].prep != "from"), marks


def _all_of(thing: Chunk) -> Chunk:
    return thing if thing[0].number is not None or thing[0].has("it", "them") else [marked("all"), *thing]


def _destination(after: list[Chunk]) -> list[Chunk]:
    """去 沙发 那里, 去 两次 厨房."""
    kept = [chunk for chunk in after if not (len(after) > 1 and chunk[0].has("there") and len(chunk) == 1)]
    kept.sort(key=lambda chunk: chunk[0].has("modifier"))
    return [[Token("", prep="to"), *kept[0]], *kept[1:]] if kept and is_nominal(kept[0][0]) else kept


def _targets(after: list[Chunk]) -> list[Chunk]:
    """香蕉 放 冰箱."""
    return [chunk if chunk[0].prep or chunk[0].has("origin") else [Token("", prep="to"), *chunk] for chunk in after]


def _without_verb(chunks: list[Chunk]) -> list[Token]:
    """A statement or a question. "In the fridge is milk" is turned round."""
    if split := next((index for index, chunk in enumerate(chunks) if chunk[0].has("exists", "none")), 0):
        chunks = [*chunks[split:], [] if chunks[0][0].prep else [Token("", prep="at")], *chunks[:split]]
    tokens = [token for chunk in chunks for token in chunk]
    if asking := [token for token in tokens if token.has(*_QUESTIONS)]:
        return asking + _asked_about(tokens)
    return [token for token in tokens if not token.has("asks") or token.has("exists")]


def _asked_about(tokens: list[Token]) -> list[Token]:
    kept = [token for token in tokens if not token.has(*_QUESTIONS, "exists", "is", "all", "classifier")]
    while kept and (kept[-1].prep or kept[0].has("a")):
        kept.pop(-1 if kept[-1].prep else 0)
    return kept
