"""The plain English clause that each of the tagger's intents stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

# Of an intent's forms the first counts that has a place for every slot that was said, and lacks none.
FORMS = {
    "go": ["go to {place}", "go to {thing}", "find {person}", "go to {place} {in_source}"],
    "each": ["go to {place}"],
    "patrol": ["patrol {places}", "patrol"],
    "shuttle": ["go back and forth between {places}"],
    "come_back": ["come back"],
    "go_back": ["go back to where you were"],
    "forward": ["move forward {distance}", "move forward"],
    "backward": ["move backward {distance}", "move backward"],
    "left": ["turn left {angle}", "turn left"],
    "right": ["turn right {angle}", "turn right"],
    "turn_around": ["turn around"],
    "spin": ["spin"],
    "square": ["drive a square with sides of {distance}"],
    "square_right": ["drive a square with sides of {distance} turning right"],
    "dock": ["dock"],
    "undock": ["undock"],
    "wait": ["wait {duration}", "wait at {place} for {duration}", "wait {delay}"],
    "wait_for": ["wait for {who}", "wait at {place} for {who}"],
    "picture": ["take a picture of {subject}", "take a picture"],
    "count": ["tell me how many {counted} there are {in_place}", "tell me how many {counted} are there"],
    "is_there": ["tell me whether {being} {in_place}", "tell me whether {being} there"],
    "is_state": ["tell me whether {what} is {state}", "tell me whether {place} is {state}"],
    "where": ["tell me where {what} is"],
    "what_at": ["tell me what is {in_place}"],
    "who_at": ["tell me who is {in_place}", "tell me who is there"],
    "check": ["check {place}", "check {thing}", "tell me how many people are there"],
    "name_of": ["tell me the name of {who}", "tell me their name"],
    "pose_of": ["tell me the pose of {who}", "tell me their pose"],
    "clothes_of": ["tell me what {who} is wearing"],
    "which": ["tell me what is {extreme} {in_place}", "tell me what is {extreme} there"],
    "time": ["tell {who} the time", "tell the time"],
    "date": ["tell {who} the date", "tell the date"],
    "tomorrow": ["tell {who} what day tomorrow is", "tell what day tomorrow is"],
    "joke": ["tell {who} a joke", "tell a joke"],
    "battery": ["tell me your battery level"],
    "where_are_you": ["tell me where you are"],
    "history": ["tell me what you have done"],
    "skills": ["what can you do"],
    "find": ["find {what}", "find somebody {state} {in_source}"],
    "greet": ["greet {who}", "say hello"],
    "introduce": ["introduce yourself to {who}", "introduce yourself"],
    "say": ["say {quoted} to {who}", "say {quoted}"],
    "tell": ["tell {who} {quoted}", "tell them {quoted}"],
    "request": ["ask {who} to {quoted}", "ask them to {quoted}"],
    "ask": ["ask {who} {question}", "ask them {question}"],
    "answer": ["answer {who}", "answer a question"],
    "report": ["report back", "report to {who}"],
    "follow": ["follow {who} to {place}", "follow {who}", "follow them to {place}", "follow them"],
    "guide": ["guide {who} to {place}", "guide them to {place}"],
    "fetch": ["guide {who} to me"],
    "remind": ["remind me to {quoted}"],
    "repeat": ["do all that {rounds}"],
    "again": ["do that again {rounds}", "again"],
    "if_any": ["if {being} {in_place}", "if {being} there"],
    "if_none": ["unless {being} {in_place}", "unless {being} there"],
    "if_more": ["if there are {one_more} {counted} {in_place}", "if there are {one_more} {counted} there"],
    "if_fewer": ["unless there are {count} {counted} {in_place}", "unless there are {count} {counted} there"],
    "if_state": ["if {what} is {state}", "if {place} is {state}", "if it is {state}"],
    "unless_state": ["unless {what} is {state}", "unless {place} is {state}", "unless it is {state}"],
    "if_yes": ["if they say yes"],
    "if_no": ["if they say no"],
    "otherwise": ["otherwise"],
    "teach_place": ["remember this place as {label}"],
    "teach_routine": ['when I say "{label}"'],
    "run": ["{label}"],
    "bring": ["bring {load} to {receiver}", "bring {load} to {place}", "bring {load} to me"],
    "take": ["pick up {load}"],
    "put_on": ["put {load} on {place}"],
    "put_in": ["put {load} in {place}"],
    "put_near": ["put {load} next to {place}"],
    "put_under": ["put {load} under {place}"],
    "put": ["move {load} to {place}"],
    "put_away": ["put away {load}"],
    "discard": ["throw away {load}"],
    **{verb: [f"{verb} {{load}}"] for verb in ("wash", "heat", "chill", "slice")},
    **{
        verb: [f"{verb.replace('_', ' ')} {{what}}{timed}" for timed in ("", " for {duration}")]
        for verb in ("open", "close", "switch_on", "switch_off")
    },
}
HANDLING = frozenset(list(FORMS)[list(FORMS).index("bring") :])
_WONDERING = re.compile(r"(if|whether|what|which|how|who|where|when|why|about|for)\b", re.I)
_DEFINITE = re.compile(r"(the|my|your|his|her|our|their|that|this|it|he|she|they|\w+'s)\b", re.I)
_PLURAL_HEADS = re.compile(r"\b(heads?|headcount|bodies|souls)\b")

Slots = Mapping[str, str]
Filling = tuple[str, Sequence[str]]  # the words, and the slots that they account for


def clause_for(intent: str, slots: Slots) -> str | None:
    """The first of the intent's forms that uses all these slots and needs no other, filled in. None if none does."""
    fillings = _fillings(slots)
    for form in FORMS.get(intent, ()):
        names = re.findall(r"{(\w+)}", form)
        if fillings.keys() >= set(names) and slots.keys() <= {slot for name in names for slot in fillings[name][1]}:
            return form.format(**{name: fillings[name][0] for name in names})
    return None


def _fillings(slots: Slots) -> dict[str, Filling]:
    """The phrases that a form may have, as far as the slots give them."""
    found: dict[str, Filling] = {name: (words, [name]) for name, words in slots.items()}

    def add(name: str, form: str, *accounted: str) -> None:
        used = re.findall(r"{(\w+)}", form)
        if name not in found and found.keys() >= set(used):
            words = form.format(**{key: found[key][0] for key in used})
            found[name] = words, [*accounted, *(slot for key in used for slot in found[key][1])]

    for place in ("place", "source"):
        add("in_place", f"at {{{place}}}")
    add("in_source", "at {source}")
    add("places", "{place}")
    for name, heads in (
        ("who", ["person", "thing"]),
        ("what", ["thing", "person"]),
        ("subject", ["thing", "person", "place"]),
    ):
        for head in heads:
            add(name, f"{{{head}}} {{in_source}}")
            add(name, f"{{{head}}}")
    add("who", "the person {in_source}")
    add("subject", "{source}")
    add("load", "{thing} from {source}")
    add("load", "{thing}")
    add("receiver", "{person} at {place}")
    add("receiver", "{person}")
    add("extreme", "the {state} {thing}")
    add("extreme", "{thing}")
    add("rounds", "{times}")
    add("rounds", "{count} times")
    add("quoted", '"{text}"')
    add("question", "{text}" if _WONDERING.match(slots.get("text", "")) else '"{text}"')
    things = _PLURAL_HEADS.sub("people", slots.get("thing", "people"))
    state = re.sub(r"^(?=an? )", "wearing ", slots.get("state", ""))
    found["counted"] = f"{things} {state}" if " " in state else f"{state} {things}".strip(), ["thing", "state"]
    subject = slots.get("thing") or slots.get("person") or "anybody"
    is_known = _DEFINITE.match(subject) or ("person" in slots and subject.istitle())
    found["being"] = f"{subject} is" if is_known else f"there is {subject}", ["thing", "person"]
    if slots.get("count", "").isdecimal():
        found["one_more"] = str(int(slots["count"]) + 1), ["count"]
    return found
