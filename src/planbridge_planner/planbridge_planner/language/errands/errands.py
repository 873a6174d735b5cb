"""The nodes that each errand's template stands for."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import replace

from planbridge_planner.language.errands.slots import Slots, TemplateMatch
from planbridge_planner.language.errands.templates import templates
from planbridge_planner.skills.parameters import leaning, read_parameters
from planbridge_planner.skills.services import is_number
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import (
    Command,
    Condition,
    DescriptionPart,
    Inquiry,
    NotUnderstoodError,
    Noun,
    Statement,
    Word,
)
from planbridge_planner.words.english import verb_stems
from planbridge_planner.words.phrases import fragment

ME = Noun(said="me", pronoun="me")
BACK = Noun(said="back", pronoun="back")
HERE = Noun(said="here", pronoun="there")
EVERY_ROOM = Noun(said="every room", words=["room"], determiner="each")
ANSWER = "answer"  # the variable for what a person has last answered
REPORT_BACK = p.Say(text=[])  # stands for what has been found out so far
REPORT_SIGHT = p.Say(text=[""])  # the same, or else for what is to be seen
A_LITTLE_M, A_LITTLE_DEG = 0.2, 20.0
_SAYINGS = ("about_me", "joke")
_OPPOSITE = {"move": "back_up", "back_up": "move", "turn": "turn_right", "turn_right": "turn"}

Nodes = list[p.Node]


def go(*places: Noun) -> p.Achieve:
    """The node that visits these places."""
    parts = [DescriptionPart("to", place, joined=bool(index)) for index, place in enumerate(places)]
    return p.Achieve(request=[Command("go", Word("go"), parts)])


def what_is_seen() -> Inquiry:
    """The question "what do you see?"."""
    return Inquiry("what", Statement([Noun(pronoun="everything")]))


class Errands:
    """Each public method is a meaning of the templates, and takes its slots. It may give None for "no such reading"."""

    def __init__(self, slots: Slots) -> None:
        self._slots, self._language = slots, slots.language
        self._services = slots.vocabulary.repertoire.services
        self._numbers = itertools.count(1)

    def nodes_for(self, match: TemplateMatch) -> Nodes | None:
        build: Callable[..., Nodes | None] = getattr(self, match.meaning)
        return build(**match.slots)

    def question(self, inquiry: Inquiry) -> Nodes:
        return self.tell(TemplateMatch("inquiry", 0, 0, {"inquiry": inquiry}), ME)

    def variable(self, kind: str) -> str:
        return f"{kind}{next(self._numbers)}"

    # Motion

    def forward(self, distance: float = A_LITTLE_M) -> Nodes:
        return [self._motion("move", distance, "m")]

    def backward(self, distance: float = A_LITTLE_M) -> Nodes:
        return [self._motion("back_up", distance, "m")]

    def how_far(self) -> Nodes:
        raise NotUnderstoodError("", "how_far")

    def left(self, angle: float | None = None, number: float = 90) -> Nodes:
        return [self._motion("turn", number if angle is None else angle, "deg")]

    def right(self, angle: float | None = None, number: float = 90) -> Nodes:
        return [self._motion("turn_right", number if angle is None else angle, "deg")]

    def slightly_left(self) -> Nodes:
        return self.left(A_LITTLE_DEG)

    def slightly_right(self) -> Nodes:
        return self.right(A_LITTLE_DEG)

    def about_turn(self) -> Nodes:
        return self.left(180)

    def full_turn(self) -> Nodes:
        return self.left(360)

    def square_left(self, distance: float) -> Nodes:
        side = self.forward(distance)
        return [p.Repeat(times=3, body=p.in_sequence([*side, *self.left()])), *side]

    def square_right(self, distance: float) -> Nodes:
        side = self.forward(distance)
        return [p.Repeat(times=3, body=p.in_sequence([*side, *self.right()])), *side]

    def dock(self) -> Nodes | None:
        is_only_a_place = "dock" not in self._services and self._slots.vocabulary.names_a_thing(Noun(words=["dock"]))
        return None if is_only_a_place else [self._call("dock")]

    def to_the_dock(self) -> Nodes | None:
        return self.dock() if "dock" in self._services else None

    def undock(self) -> Nodes:
        return [self._call("undock")]

    def wait(self, duration: float, place: Noun | None = None) -> Nodes:
        if not 0 < duration <= p.MAX_WAIT_SEC:
            raise NotUnderstoodError(f"{duration:g} s", "cannot_keep_to")
        return [*([go(place)] if place and place.pronoun not in ("back", "there") else []), p.Wait(seconds=duration)]

    def wait_until(self, condition: Condition, place: Noun | None = None) -> Nodes:
        return [*([go(place)] if place else []), p.Until(condition=condition, body=p.Wait(seconds=2), at_most=300)]

    def wait_for(self, somebody: Noun, place: Noun | None = None) -> Nodes | None:
        if not somebody.words or somebody.name:
            return None
        statement = Statement(
            [replace(somebody, determiner="a")], places=[DescriptionPart("at", place)] if place else []
        )
        return self.wait_until(Condition([[statement]]), place)

    def come_back(self) -> Nodes:
        return [go(BACK)]

    def go_back(self) -> Nodes:
        return [go(replace(BACK, said="where you were"))]

    def next_stop(self, place: Noun) -> Nodes:
        return [go(place)]

    def patrol(self, things: list[Noun] | None = None) -> Nodes:
        places = [EVERY_ROOM if self._is_the_whole_home(place) else place for place in things or [EVERY_ROOM]]
        return [go(*places)]

    def shuttle(self, one: Noun, other: Noun) -> Nodes:
        return [go(one, other)]

    def each_room(self, room: Noun) -> Nodes | None:
        if room.words not in (["room"], ["rooms"]) or not (room.plural or room.determiner in ("all", "each")):
            return None
        name = self.variable("room")
        return [p.ForEach(description=room, into=name, body=go(Noun(said=room.said, variable=name)))]

    def check(self, things: list[Noun]) -> Nodes | None:
        """To check a room is to see who is there, and to check a piece of furniture what is on it."""
        vocabulary, nodes = self._slots.vocabulary, Nodes()
        for place in things:
            if loop := self.each_room(EVERY_ROOM if self._is_the_whole_home(place) else place):
                each = loop[0]
                assert isinstance(each, p.ForEach)
                each.body = p.in_sequence([each.body, *self.question(_how_many_people())])
                nodes.append(each)
            elif vocabulary.names_a_room(place):
                nodes += [go(place), *self.question(_how_many_people())]
            elif vocabulary.names_a_thing(place) and not place.links and not vocabulary.names_a_device(place):
                contents = Statement([Noun(pronoun="everything")], places=[DescriptionPart("at", place)])
                nodes += [go(place), *self.question(Inquiry("what", contents))]
            else:
                return None
        return nodes

    def heading(self) -> Nodes | None:
        """As in "Do the dishes. Put the plates in the dishwasher": the next sentence says what the first one means."""
        slots, words = self._slots, range(len(self._slots.words))
        stop = next((at for at in words if slots.words[at].text in ".!?:"), len(words))
        is_spelled_out = any(slots.length_of("placing", at) for at in words[stop + 1 :])
        goes_on = any(slots.length_of("sequel", at) for at in words[: stop + 2])
        return [] if is_spelled_out and not goes_on and "it" not in (word.text for word in slots.words) else None

    def go_and_see(self) -> Nodes | None:
        """After a question. The robot goes to look in any case."""
        return [] if "?" in self._slots.text[:-1] else None

    def pictures(self, number: float, things: list[Noun] | None = None) -> Nodes | None:
        once = self.picture(things) if number in range(1, p.MAX_ROUNDS + 1) else None
        return [p.Repeat(times=int(number), body=p.in_sequence(once))] if once else None

    def picture(self, things: list[Noun] | None = None, place: Noun | None = None) -> Nodes | None:
        if "take_picture" not in self._services and self._slots.vocabulary.names_a_thing(Noun(words=["picture"])):
            return None  # the one on the wall
        nodes: Nodes = [go(place)] if place else []
        for thing in things or [HERE]:
            is_here = thing.pronoun in ("it", "here", "there") or (
                thing.words == ["room"] and thing.determiner == "the"
            )
            if thing.plural or thing.determiner in ("all", "each"):
                name = self.variable("each")
                body = self._picture_of(Noun(said=thing.said, variable=name))
                nodes.append(p.ForEach(description=thing, into=name, body=p.in_sequence(body)))
            else:
                nodes += self._picture_of(HERE if is_here and thing.said not in ("him", "her") else thing)
        return nodes

    def blink(self, things: list[Noun]) -> Nodes:
        return self._switch(things, "switch_on", "switch_off")

    def blink_off(self, things: list[Noun]) -> Nodes:
        return self._switch(things, "switch_off", "switch_on")

    def teach_place(self, text: str) -> Nodes:
        vocabulary = replace(self._slots.vocabulary, taught_places=[text.lower()])  # so that it is not respelled
        words = (token.word for token in vocabulary.tokens(text, self._language) if not token.has("the"))
        return [p.Remember(kind="place", said=self._slots.text.strip(), name=" ".join(words))]

    # People

    def find(self, somebody: Noun) -> Nodes | None:
        return None if somebody.pronoun == "me" else self._meet(somebody)[0]

    def whereabouts(self, somebody: Noun, place: Noun) -> Nodes | None:
        """As in "Ann is in the hall. Follow her": the errand is with her."""
        is_spoken_of_again = any(word.text in ("him", "her", "them", "his", "their") for word in self._slots.words)
        has_things = any(word.text in ("bring", "get", "fetch", "hand", "it", "if") for word in self._slots.words)
        return self._meet(_at(somebody, place))[0] if is_spoken_of_again and not has_things else None

    def meet(self, person: Noun) -> Nodes:
        return self._meet(person)[0]

    def greet(self, person: Noun | None = None) -> Nodes:
        return self._say([p.Phrase(phrase="hello")], person)

    def introduce(self, person: Noun | None = None) -> Nodes:
        return self._say([p.Phrase(phrase="hello"), p.Phrase(phrase="about_me")], person)

    def say(self, text: str, person: Noun | None = None) -> Nodes:
        return self._say([text], person)

    def message(self, person: Noun, text: str) -> Nodes | None:
        """ "Tell her which day it is" is a question to answer, and no words to pass on."""
        if person.pronoun == "me" or text.lower().startswith(("which ", "what ", "how many ", "where ", "whether ")):
            return None
        return self._say([p.Phrase(phrase="message", values={"words": text})], person)

    def request(self, person: Noun, text: str) -> Nodes | None:
        if person.pronoun == "me":
            return None
        return self._say([p.Phrase(phrase="request", values={"words": self._to_their_face(text)})], person)

    def remind(self, note: str, duration: float = 0) -> Nodes:
        say = p.Say(text=[p.Phrase(phrase="reminder", values={"words": note})])
        return [p.Schedule(when=p.When(after_sec=duration), body=say) if duration else say]

    def tell(self, report: TemplateMatch, person: Noun | None = None) -> Nodes:
        nodes: Nodes = []
        if report.meaning in _SAYINGS:
            text: p.Text = p.Phrase(phrase=report.meaning)
        else:
            nodes.append(p.Observe(query=query_for(report), into=(name := self.variable("seen"))))
            text = p.Variable(variable=name)
        is_for_the_speaker = person.pronoun == "me" if person else not self._slots.person or "person" in report.slots
        return [*nodes, *([p.Say(text=[text])] if is_for_the_speaker else self._say([text], person))]

    def find_out(self, report: TemplateMatch) -> Nodes:
        return self.tell(report, ME)

    def count(self, thing: Noun) -> Nodes:
        return self.find_out(TemplateMatch("how_many", 0, 0, {"thing": thing}))

    def report_back(self) -> Nodes:
        return [REPORT_BACK.model_copy()]

    def present_sight(self) -> Nodes:
        return self.question(what_is_seen())

    def report_sight(self) -> Nodes:
        return [REPORT_SIGHT.model_copy()]

    def report_to(self, person: Noun) -> Nodes:
        nodes, whom = self._meet(person)
        return [*nodes, REPORT_BACK.model_copy(update={"to": whom})]

    def ask_name(self, person: Noun) -> Nodes:
        return self.find_out(TemplateMatch("name", 0, 0, {"person": person}))

    def ask(self, person: Noun, text: str = "", quote: str = "") -> Nodes:
        self._refuse_a_deed_on_the_answer()
        nodes, whom = self._meet(person)
        question = quote or p.Phrase(phrase="question", values={"words": self._to_their_face(text)})
        relayed = p.Phrase(phrase="their_answer", values={"words": p.Variable(variable=ANSWER)})
        return [*nodes, p.Ask(person=whom, question=question, into=ANSWER), p.Say(text=[relayed])]

    def answer(self, person: Noun | None = None) -> Nodes:
        nodes, whom = self._meet(person or self._slots.person or Noun(words=["person"], determiner="a"))
        question, reply = self.variable("question"), self.variable("reply")
        return [
            *nodes,
            p.Ask(person=whom, question=p.Phrase(phrase="your_question"), into=question),
            p.Observe(query=p.Variable(variable=question), into=reply),
            p.Say(text=[p.Variable(variable=reply)], to=whom),
        ]

    def follow(self, person: Noun = ME, source: Noun | None = None, place: Noun | None = None) -> Nodes:
        nodes, whom = self._meet(_at(person, source))
        return [*nodes, self._call("follow", whom), *([go(place)] if place else [])]

    def guide(self, place: Noun = BACK, source: Noun | None = None, **people: Noun) -> Nodes | None:
        person = people.get("person") or people["somebody"]
        if person.pronoun == "me" and place is BACK:
            return None
        nodes, whom = self._meet(_at(person, source))
        return [*nodes, self._call("guide", whom, place, approach=True)]

    def _refuse_a_deed_on_the_answer(self) -> None:
        """In "ask what she wants and bring it", "it" is no thing that was spoken of before."""
        slots, positions = self._slots, range(len(self._slots.words))
        question = next((at for at in positions if slots.length_of("open_question", at)), len(positions))
        end = next((at for at in positions[question:] if slots.length_of("end_of_text", at)), len(positions))
        for at in positions[question : end + slots.length_of("end_of_text", end) + 1]:
            if length := slots.length_of("on_the_answer", at):
                raise NotUnderstoodError(slots.said(at, at + length), "needs_the_answer")

    def _meet(self, person: Noun) -> tuple[Nodes, Noun]:
        """A person is found once, and is then known by a variable, since what described them may change."""
        if not person.words or person.plural or person.determiner in ("all", "each"):
            return [], person
        self._slots.person = Noun(said=person.said, variable=self.variable("person"))
        return [p.Find(description=person, into=self._slots.person.variable)], self._slots.person

    def _say(self, text: list[p.Text], person: Noun | None) -> Nodes:
        if not (person := person or self._slots.person):
            return [p.Say(text=text, aloud=True)]
        nodes, whom = self._meet(person)
        return [*nodes, p.Say(text=text, to=None if whom.pronoun == "me" else whom)]

    def _to_their_face(self, text: str) -> str:
        """ "If she wants her tea" becomes "if you want your tea"."""
        table, words = templates(self._language).second_person, text.split()
        for index, word in enumerate(words):
            if (before := words[index - 1] if index else "") == "you" and text.split()[index - 1] != before:
                word = table.get(f"you {word}") or next(iter(verb_stems(word) if word.endswith("s") else []), word)
            words[index] = table.get(word.lower(), word)
        return " ".join(words)

    def _picture_of(self, thing: Noun) -> Nodes:
        return [self._call("take_picture", thing, approach=thing is not HERE)]

    def _switch(self, things: list[Noun], first: str, second: str) -> Nodes:
        parts = [DescriptionPart("", thing, joined=bool(index)) for index, thing in enumerate(things)]
        again = [DescriptionPart("", Noun(said="them", pronoun="them" if things[1:] or things[0].plural else "it"))]
        return [p.Achieve(request=[Command(first, Word(""), parts), Command(second, Word(""), again)])]

    def _is_the_whole_home(self, place: Noun) -> bool:
        is_a_room = self._slots.vocabulary.has_room(place)
        return place.words[-1:] in (["house"], ["home"], ["building"], ["flat"], ["apartment"]) and not is_a_room

    def _motion(self, service: str, amount: float, unit: str) -> p.Call:
        """A robot may have one skill for both ways, or one for each."""
        if not amount:
            raise NotUnderstoodError(f"0 {unit}", "cannot_keep_to")
        if service not in self._services and _OPPOSITE[service] in self._services:
            service, amount = _OPPOSITE[service], -amount
        return self._call(service, p.Quantity.model_validate({"value": amount, "unit": unit}))

    def _call(self, service: str, *values: Noun | p.Quantity, approach: bool = False) -> p.Call:
        if not (skill := self._services.get(service)):
            ability = fragment(f"ability_{service}", self._language)
            raise NotUnderstoodError(fragment("lacks_skill", self._language, ability=ability), "no_skill")
        parameters = read_parameters(skill)
        things = sorted((it for it in parameters if it.names_a_thing), key=lambda it: not _is_for_a_person(it.name))
        things = things if service == "guide" else sorted(things, key=leaning)
        if service == "guide" and len(things) == 1:
            values = values[1:]  # it leads whoever is there
        names = [
            it.name
            for it in (filter(is_number, parameters) if values and isinstance(values[0], p.Quantity) else things)
        ]
        return p.Call(skill=skill.name, arguments=dict(zip(names, values, strict=False)), approach=approach)


def query_for(report: TemplateMatch) -> Inquiry | p.SelfReport:
    """The question that a report's template stands for."""
    slots = report.slots
    if report.meaning == "inquiry":
        return slots["inquiry"]  # type: ignore[no-any-return]
    if report.meaning in ("how_many", "where", "what"):
        return Inquiry(report.meaning, Statement([slots["thing"]]))
    if report.meaning == "whether":
        return Inquiry("whether", Statement([replace(slots["thing"], links=[])], places=slots["thing"].links))
    if report.meaning in ("where_you_are", "skills"):
        return Inquiry("skills" if report.meaning == "skills" else "where", Statement([Noun(pronoun="you")]))
    about = (
        slots.get("person", Noun(said="him", pronoun="it")) if report.meaning in ("name", "pose", "clothes") else None
    )
    return p.SelfReport.model_validate({"topic": report.meaning, "about": about})


def _how_many_people() -> Inquiry:
    return Inquiry("how_many", Statement([Noun(said="people", words=["person"], plural=True)]))


def _at(person: Noun, place: Noun | None) -> Noun:
    return replace(person, links=[*person.links, DescriptionPart("at", place)]) if place and person.words else person


def _is_for_a_person(parameter: str) -> bool:
    return any(word in parameter.lower() for word in ("person", "human", "user", "who", "guest", "visitor"))
