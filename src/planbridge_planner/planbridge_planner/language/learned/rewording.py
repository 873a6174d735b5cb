"""Says a text again in plain English, from what the tagger makes of it. No word that matters may be left out."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from planbridge_planner.language.errands.slots import Slots
from planbridge_planner.language.learned.clauses import HANDLING, clause_for
from planbridge_planner.language.learned.tagger import JOINTS, TaggedSegment, tagger
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.words.english import parts_of_speech

_TIMING = ("delay", "time", "times", "each", "later", "first")
_LISTED = ("patrol", "shuttle")
_AS_CONDITION = {"is_there": ("if_any", "if_none"), "is_state": ("if_state", "unless_state")}
_MAY_DENY = ("chat", "if_", "unless_", "otherwise", "where", "find", "is_", "anyway", "wait_for", "follow", "history")
_DENIALS = frozenset(("not", "never", "except", "without", "avoid", "avoiding", "unless", "until", "till"))
_PRONOUNS = dict(my="me", our="us", i="me", we="us", she="her", he="him", they="them", his="him", their="them")  # noqa: C408
_BACK_REFERENCES = ("it", "them", "him", "her", "there", "these", "those")  # beside what they stand for
_PUTTING = {"on": "put_on", "onto": "put_on", "in": "put_in", "into": "put_in", "inside": "put_in"}
_NOT_TWICE = ("answer", "follow", "guide", "find", "bring")
_WITH_A_MEANS = ("wash", "heat", "chill", "slice", "discard")
# Words for a place that add nothing. For other intents that is only "there".
_NEEDLESS = {
    **dict.fromkeys(("go", "guide", "check", *HANDLING), ()),
    **dict.fromkeys(("wait", "wait_for", "picture", "teach_place", "if_none", "if_any"), ("here", "there", "it")),
}
_SELF_EVIDENT = ("dock", "undock", "picture", "battery", "time", "date", "chat", "teach_place", "teach_routine", "run")


@dataclass(frozen=True)
class Rewording:
    """It `is_familiar` unless it leaves out a telling word that training never had with that intent."""

    text: str
    confidence: float
    is_familiar: bool


@dataclass
class _Part:
    intent: str
    slots: dict[str, list[str]] = field(default_factory=dict)
    ends_a_sentence: bool = False

    @property
    def is_a_condition(self) -> bool:
        return self.intent.startswith(("if_", "unless_"))


def reword(text: Slots) -> Rewording | None:
    """The text in English that the parser reads. None if a segment has no known intent, or words would be lost."""
    segments = tagger().segments(text.words)
    if not all(segment.intent != "other" and _is_accounted_for(segment, text) for segment in segments):
        return None
    parts = _unrolled(_with_conditions_first(_in_order(_asked_as_conditions(_parts(segments, text)))))
    clauses = [_clause(part) for part in parts]
    if not parts or None in clauses:
        return None
    joints = map(_joint, [None, *parts], parts)
    reworded = "".join(f"{joint}{it}" for joint, it in zip(joints, clauses, strict=True) if it or joint == ". ")
    return Rewording(reworded.strip(". "), min(it.confidence for it in segments), _is_familiar(segments, text))


def _is_familiar(segments: list[TaggedSegment], text: Slots) -> bool:
    in_slots = sum(end - start for segment in segments for _, start, end in segment.slots)
    if in_slots >= sum(word.text not in JOINTS for word in text.words):
        return False  # bare nouns may mean anything
    return not any(_matters(text, at) for it in segments if it.intent != "chat" for at in it.unfamiliar)


def _matters(text: Slots, at: int) -> bool:
    """A verb or an adverb can change what is to be done, and so can a quality. "Be a star and" does not."""
    word = text.words[at].text
    is_a_quality = any(token.quality or token.postures for token in text.vocabulary.tokens(word, "en"))
    if is_a_quality or not word.isalpha():
        return True
    parts = parts_of_speech(word)
    return not text.length_of("article", at - 1) and (not parts or not parts.isdisjoint("vr") or word.endswith("ing"))


def _is_accounted_for(segment: TaggedSegment, text: Slots) -> bool:
    """Outside the slots there may be no denial, no amount or time, and nothing that the scene has."""
    inside = {at for _, start, end in segment.slots for at in range(start, end)}
    outside = [at for at in range(segment.start, segment.end) if at not in inside]
    if not segment.intent.startswith(_MAY_DENY) and any(_is_a_denial(text, at) for at in outside):
        return False
    if segment.intent in ("chat", "history", "if_yes", "if_no"):
        return segment.intent != "chat" or not any(_may_govern_the_text(text, at) for at in outside)
    left_out = _not_taken_back(text, outside, max(inside, default=0))
    return all(_are_listed(text, *pair) for pair in pairwise(_corrected(segment, text))) and not any(
        _is_an_amount(text, at, inside, segment.intent) or _is_in_the_scene(text, at, segment.intent) for at in left_out
    )


def _may_govern_the_text(text: Slots, at: int) -> bool:
    """An amount that opens or closes a text may be the request's, even if it stands beside talk."""
    last = max(number for number, word in enumerate(text.words) if word.text not in JOINTS)
    return any(not at or it.end > last for it in text.fitting("modifiers", at, lambda end: True))


def _not_taken_back(text: Slots, words: list[int], last_slot: int) -> list[int]:
    correction = max((at for at in words if at < last_slot and text.length_of("correction", at)), default=0)
    return [at for at in words if at > correction or not correction]


def _are_listed(text: Slots, one: tuple[str, int, int], other: tuple[str, int, int]) -> bool:
    """Two things are each acted on, which is not what "apples for two" or "a lid for the pot" means."""
    between = {word.text for word in text.words[one[2] : other[1]]}
    is_a_reference = text.said(*other[1:]).lower() in _BACK_REFERENCES
    return not one[0] == other[0] == "thing" or is_a_reference or between.isdisjoint(("for", "of", "or", "instead"))


def _is_a_denial(text: Slots, at: int) -> bool:
    if text.words[at].text == "but":
        return at > 0 and text.words[at - 1].text in ("all", "everything", "anything", "anywhere")
    return text.words[at].text in _DENIALS and not any(text.length_of("harmless_denial", at - it) for it in (0, 1))


def _is_an_amount(text: Slots, at: int, inside: set[int], intent: str) -> bool:
    if text.words[at].text[:1].isdecimal() or (text.value("number", at, at + 1) or 0) >= 2:
        return intent not in ("turn_around", "spin")
    amounts = (it for it in text.fitting("modifiers", at, lambda end: True) if it.meaning not in ("each", intent))
    return any(inside.isdisjoint(range(at, it.end)) for it in amounts) and not text.length_of_an_idiom(at)


def _is_in_the_scene(text: Slots, at: int, intent: str) -> bool:
    noun = Noun(words=[text.words[at].text])
    if intent in _SELF_EVIDENT or not text.length_of("article", at - 1) or text.length_of("figure_of_speech", at):
        return False
    return text.vocabulary.has_room(noun) or (intent not in _WITH_A_MEANS and text.vocabulary.names_a_thing(noun))


def _parts(segments: list[TaggedSegment], text: Slots) -> list[_Part]:
    parts: list[_Part] = []
    for part in (_part(segment, text) for segment in segments if segment.intent != "chat"):
        if not parts and part.intent in ("follow", "guide") and not _speaks_of_others(text):
            part.slots.setdefault("person", ["me"])
        if not (parts and _says_it_again(part, parts[-1])):
            parts.append(part)
    return parts


def _speaks_of_others(text: Slots) -> bool:
    return any(word.text in ("him", "her", "them") for word in text.words)


def _part(segment: TaggedSegment, text: Slots) -> _Part:
    part = _Part(segment.intent, ends_a_sentence=text.words[segment.end - 1].text in ".;!")
    for kind, start, end in _attached(segment, text):
        said = _said(kind, start, end, text)
        if kind == "place" and part.intent in _PUTTING.values():  # the word that was said goes before a guess
            before = (word.text for word in reversed(text.words[max(start - 3, 0) : start]))
            part.intent = next((_PUTTING[word] for word in before if word in _PUTTING), "put")
        if not (kind in ("place", "source") and said.lower() in _NEEDLESS.get(part.intent, ("there",))):
            part.slots.setdefault(kind, []).append(said)
    for kind, values in part.slots.items():
        part.slots[kind] = [it for it in values if it.lower() not in _BACK_REFERENCES] or values[:1]
    return part


def _says_it_again(part: _Part, before: _Part) -> bool:
    """As in "he has a question, go and answer it"."""
    own = {it.lower() for kind, values in part.slots.items() for it in values if values != before.slots.get(kind)}
    return part.intent == before.intent and part.intent in _NOT_TWICE and own <= set(_BACK_REFERENCES)


def _corrected(segment: TaggedSegment, text: Slots) -> list[tuple[str, int, int]]:
    """Of "the apple, no, the pear" only the pear is left."""
    taken_back = [
        one
        for one, other in pairwise(segment.slots)
        if one[0] == other[0] and any(text.length_of("correction", at) for at in range(one[2], other[1]))
    ]
    return [slot for slot in segment.slots if slot not in taken_back]


def _attached(segment: TaggedSegment, text: Slots) -> list[tuple[str, int, int]]:
    """In "take the tea to Ann in the hall" the hall is where she is, and not the tea."""
    slots = _corrected(segment, text)
    for at, ((kind, start, end), (following, *span)) in enumerate(pairwise(list(slots))):
        is_theirs = kind == "person" and following == "source" and not text.is_all("me", start, end)
        if is_theirs and segment.intent == "bring" and text.words[end].text != "from":
            slots[at + 1] = ("place", span[0], span[1])
    return slots


def _said(kind: str, start: int, end: int, text: Slots) -> str:
    said = text.said(start, end).strip("\"“”«»'‘’ ,")
    if kind == "count" and (number := text.value("number", start, end)):
        return f"{number:g}"
    if kind == "times" and (short := re.fullmatch(r"x ?(\d+)|(\d+) ?x", said, re.I)):
        return f"{short[1] or short[2]} times"
    said = re.sub(r"['’]s$", "", said) if kind in ("person", "thing") else said
    return _person(said, start, end, text) if kind == "person" else said.replace('"', "")


def _person(said: str, start: int, end: int, text: Slots) -> str:
    """As the rules know people: "me" for "I", a name with its capital, and "the person" for "the one"."""
    if said.lower() in _PRONOUNS:
        return _PRONOUNS[said.lower()]
    person = end == start + 1 and not text.length_of("no_name", start) and text.value("person", start, end)
    if person and person.name:
        return said.title()
    return re.sub(r"(?i)^(the|that) one\b", "the person", re.sub(r"(?i)^whoever(?= is|'s)", "the person who", said))


def _asked_as_conditions(parts: list[_Part]) -> list[_Part]:
    """ "Is the door open? If so, ..." asks nothing of its own."""
    done: list[_Part] = []
    for part in parts:
        before = next((it for it in reversed(done) if it.intent == "ask" or it.is_a_condition), None)
        if part.intent in ("if_yes", "if_no") and done and done[-1].intent in _AS_CONDITION:
            asked = done.pop()
            part = replace(asked, intent=_AS_CONDITION[asked.intent][part.intent == "if_no"], ends_a_sentence=False)
        elif part.intent in ("if_yes", "if_no") and before and before.intent != "ask":
            part = _Part("otherwise")
        done.append(part)
    return done


def _in_order(parts: list[_Part]) -> list[_Part]:
    ordered = list(parts)
    for part in parts:
        at = next(index for index, other in enumerate(ordered) if other is part)
        other = at + 1 if "later" in part.slots else at - 1 if "first" in part.slots else at
        if 0 <= other < len(ordered):
            ordered[at], ordered[other] = ordered[other], part
    return ordered


def _with_conditions_first(parts: list[_Part]) -> list[_Part]:
    """ "Dock if nobody is there" governs the clause before."""
    ordered = list(parts)
    for at, part in enumerate(parts):
        is_last = at + 1 == len(parts) or parts[at + 1].intent in ("otherwise", "anyway") or part.ends_a_sentence
        if at and part.is_a_condition and is_last and not parts[at - 1].ends_a_sentence:
            slots = {**part.slots, **_what_it_is(part, parts[at - 1])}
            closes = at + 1 < len(parts) and parts[at + 1].intent != "otherwise"
            ordered[at - 1 : at + 1] = _Part(part.intent, slots), replace(parts[at - 1], ends_a_sentence=closes)
    return ordered


def _what_it_is(condition: _Part, action: _Part) -> dict[str, list[str]]:
    """Once the condition comes first, its "it" and "there" have not been spoken of."""
    if condition.intent.endswith("_state") and condition.slots.get("thing", ["it"]) == ["it"]:
        return {name: action.slots[name] for name in ("thing",) if name in action.slots}
    return {"place": action.slots["place"]} if action.intent == "go" and "place" not in condition.slots else {}


def _unrolled(parts: list[_Part]) -> list[_Part]:
    """What is to be done at each of several places is said once for each."""
    if not (span := next(filter(None, (_tour_at(parts, at) for at in range(len(parts)))), None)):
        return parts
    (start, end), tour = span, parts[span[0]].slots
    body = [_Part(it.intent, {k: v for k, v in it.slots.items() if k != "each"}) for it in parts[start + 1 : end]]
    body = [it for it in body if it.intent != "go" or it.slots.get("place", ["there"]) != ["there"]]
    visits = [it for place in tour.get("place", ["every room"]) for it in (_Part("each", {"place": [place]}), *body)]
    rounds = [_Part("repeat", {"times": tour["times"]})] if "times" in tour else []
    return [*parts[:start], *visits, *rounds, _Part("anyway"), *_unrolled(parts[end:])]


def _tour_at(parts: list[_Part], at: int) -> tuple[int, int] | None:
    """From the part that has the places to the end of what is done at each."""
    if parts[at].intent == "each":
        end = next((n + 1 for n in range(at + 1, len(parts)) if parts[n].ends_a_sentence), len(parts))
        return at, next((n for n in range(at + 1, end) if parts[n].intent in ("come_back", "dock", "report")), end)
    return (at - 1, at + 1) if "each" in parts[at].slots and at and parts[at - 1].intent in ("go", *_LISTED) else None


def _clause(part: _Part) -> str | None:
    if part.intent == "anyway":
        return ""
    slots, timing = _apart_from_timing(part)
    several = {name for name, values in (slots | timing).items() if values[1:]} - {"later", "first", "each", "time"}
    if "each" in timing or len(several) > 1 or not several <= {"place", "thing", "person"}:
        return None
    clauses = [clause_for(part.intent, dict(zip(slots, values, strict=True))) for values in product(*slots.values())]
    if None in clauses or (clauses[1:] and part.is_a_condition):
        return None
    when = [*(f"in {delay}," for delay in timing.get("delay", ())), *timing.get("time", ())]
    return " ".join([*when, " and ".join(map(str, clauses)), *timing.get("times", ())])


def _apart_from_timing(part: _Part) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The slots of the clause itself, and those that say when and how often."""
    own = {"repeat": "times", "again": "times", "wait": "" if "duration" in part.slots else "delay"}.get(part.intent)
    timing = {name: values for name, values in part.slots.items() if name in _TIMING and name != own}
    slots = {name: values for name, values in part.slots.items() if name not in timing}
    if part.intent in _LISTED and "place" in slots:
        slots["place"] = [" and ".join(slots["place"])]
    if "count" in slots and part.intent in ("go", "spin", *_LISTED):
        timing["times"] = [f"{count} times" for count in slots.pop("count")]
    return slots, timing


def _joint(before: _Part | None, part: _Part) -> str:
    """A condition reaches to the end of its sentence."""
    if not before or before.intent == "anyway":
        return ""
    if part.intent == "anyway":
        return ". "
    if before.is_a_condition or before.intent in ("otherwise", "teach_routine") or part.intent == "otherwise":
        return ", "
    if part.intent == "repeat" or (part.intent == "report" and not before.ends_a_sentence):
        return ", and "
    if part.is_a_condition or before.ends_a_sentence:
        return ". "
    return " and " if before.intent == "each" else ", then "
