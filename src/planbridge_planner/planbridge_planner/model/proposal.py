"""A model's program as a question, in the planner's own words. A person says yes to all that it will do."""

from __future__ import annotations

from planbridge_planner.model.answers import FaultError
from planbridge_planner.model.schema import COMMANDS
from planbridge_planner.skills.cues import words_of
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Command, Condition, DescriptionPart, Inquiry, Noun, Statement
from planbridge_planner.wording import Wording
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.phrases import fragment, listed, noun_phrase, phrases

MAX_QUESTION_CHARS = 1000
_PLACES = {"on": "at_ontop", "in": "at_inside", "near": "program_near", "under": "program_under"}
_WHEREABOUTS = {"ontop": "at_ontop", "inside": "at_inside", "inroom": "at_room"}


def question_for(program: p.Program, wording: Wording) -> str:
    """Raises FaultError for what cannot be worded."""
    question = " ".join(wording.say("proposal", steps=_Words(wording).steps(program.steps)).split())
    if len(question) > MAX_QUESTION_CHARS:
        raise FaultError("The program is too long to read out to a person.")
    return question


class _Words:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._language = wording, wording.language
        self._variables: dict[str, str] = {}

    def steps(self, nodes: list[p.Node]) -> str:
        return self._say("then").join(map(self._node, nodes))

    def _body(self, node: p.Node) -> str:
        """In brackets where it would not be clear how far it goes."""
        is_single = not isinstance(node, p.Control | p.Schedule) and not getattr(node, "request", [])[1:]
        return self._node(node) if is_single else f"({self._node(node)})"

    def _node(self, node: p.Node) -> str:
        say = self._say
        match node:
            case p.Sequence():
                steps = self.steps(node.steps)
                return say("safely", steps=steps, safely=self._body(node.safely)) if node.safely else steps
            case p.If(then=then) if then:
                text = say("if", condition=self._condition(node.condition), body=self._body(then))
                return say("otherwise", first=text, body=self._body(node.otherwise)) if node.otherwise else text
            case p.Repeat():
                return say("times" if node.times else "for_ever", body=self._body(node.body), count=node.times)
            case p.Until():
                return say("until", condition=self._condition(node.condition), body=self._body(node.body))
            case p.ForEach():
                things, self._variables[node.into] = self._noun(node.description), say("that_one")
                return say("for_each", things=things, body=self._body(node.body))
            case p.Schedule():
                return say("schedule", body=self._body(node.body), when=self._when(node.when))
        return self._leaf(node)

    def _leaf(self, node: p.Node) -> str:
        say = self._say
        match node:
            case p.Achieve():
                return say("then").join(self._command(it) for it in node.request if isinstance(it, Command))
            case p.Call():
                given = [f"{words_of(name)}: {self._value(value)}" for name, value in node.arguments.items()]
                return self._skill(node.skill, given)
            case p.Find():
                thing = self._noun(node.description)
                self._variables[node.into] = thing if node.description.names else say("found", thing=thing)
                return say("find", thing=thing)
            case p.Observe(query=Inquiry() as query):
                statement = self._statement(query.statement, is_a_claim=query.kind == "whether")
                return say(query.kind, statement=statement)
            case p.Observe(query=p.SelfReport(topic=topic)):
                return say(topic)
            case p.Ask():
                return say("ask", person=self._noun(node.person), words=self._value(node.question))
            case p.Say():
                person = self._noun(node.to) if node.to else say("me")
                return say("tell", person=person, words=" ".join(map(self._value, node.text)))
            case p.Wait():
                return say("wait", amount=self._duration(node.seconds))
        raise FaultError(f"The node {node.node} cannot be used.")

    def _command(self, command: Command) -> str:
        nouns = [self._noun(part.noun) for part in command.parts]
        if not (forms := [form[1:] for form in COMMANDS if form[0] == command.verb]):
            return self._skill(command.verb, nouns)
        if not (step := COMMANDS.get((command.verb, *(part.prep for part in command.parts)))):
            wanted = " or ".join(str(list(form)) for form in forms)
            raise FaultError(f"The parts of {command.verb} must have the preps {wanted}.")
        return fragment(f"step_{step}", self._language, thing=nouns[0], target=nouns[-1])

    def _skill(self, name: str, given: list[str]) -> str:
        text = self._say("skill", skill=words_of(name))
        return f"{text} ({', '.join(given)})" if given else text

    def _condition(self, condition: Condition) -> str:
        options = [self._listed([self._statement(it) for it in option]) for option in condition.alternatives]
        text = self._listed(options, "or")
        return self._say("not", statement=text) if condition.negated else text

    def _statement(self, statement: Statement, is_a_claim: bool = True) -> str:
        if statement.qualities == ["yes"]:
            return self._say("yes")
        things = self._listed([self._noun(noun) for noun in statement.subjects])
        state = " ".join([*map(self._quality, statement.qualities), *map(self._place, statement.places)])
        if not is_a_claim:
            return f"{things} {state}".strip()
        return self._say("is" if state else "exists", thing=things, state=state)

    def _noun(self, noun: Noun) -> str:
        if noun.variable:
            return self._variables.get(noun.variable, noun.variable)
        if noun.names:
            return self._listed([self._thing(name) for name in noun.names])
        name = " ".join([*map(self._quality, noun.qualities), self._kind(noun.words)])
        if noun.count:
            name = fragment("several", self._language, count=noun.count, name=name)
        elif noun.determiner == "the":
            name = fragment("the", self._language, name=name)
        else:
            name = self._say(noun.pronoun or noun.determiner, name=name)
        return " ".join([name, *map(self._place, noun.links)])

    def _kind(self, words: list[str]) -> str:
        is_translated = self._language != "en" and "".join(words).isalpha()
        return noun_phrase("_".join(words), None, self._language) if is_translated else " ".join(words)

    def _thing(self, thing: str) -> str:
        """With its place, where another is called the same."""
        scene, name = self._wording.scene, self._wording.name
        alike = (other for other, kind in scene.things.items() if kind == scene.things[thing] and other != thing)
        places = sorted(fact for fact in scene.facts if fact[0] in _WHEREABOUTS and fact[1:-1] == (thing,))
        if not places or name(thing) not in map(name, alike):
            return name(thing)
        relation, _, base = places[-1]
        return f"{name(thing)} ({fragment(_WHEREABOUTS[relation], self._language, base=name(base))})"

    def _place(self, place: DescriptionPart) -> str:
        return fragment(_PLACES[place.prep], self._language, base=self._noun(place.noun))

    def _quality(self, quality: str) -> str:
        spoken = phrases(self._language).get(f"program_state_{quality}")
        words = lexicon(self._language).qualities.get(quality, ()) if self._language != "en" else ()
        return spoken or next(iter(words), words_of(quality))

    def _value(self, value: p.Argument | p.Text) -> str:
        match value:
            case p.Quantity(unit="s") if value.value > 0:
                return self._duration(value.value)
            case p.Quantity():
                return self._say(value.unit, count=_figures(value.value)) if value.unit else _figures(value.value)
            case Noun():
                return self._noun(value)
            case p.Variable():
                return self._say("answer")
            case bool():
                return self._say("true" if value else "false")
        return fragment("quoted", self._language, words=value)

    def _duration(self, seconds: float) -> str:
        unit, size = next((it for it in (("h", 3600), ("min", 60)) if seconds % it[1] == 0), ("s", 1))
        return self._say(unit, count=_figures(seconds / size))

    def _when(self, when: p.When) -> str:
        if when.hour is None:
            lengths = {"after": when.after_sec, "every": when.every_sec}
            return self._listed([self._say(key, amount=self._duration(sec)) for key, sec in lengths.items() if sec])
        names = fragment("weekdays", self._language).split(", ")
        days, clock = [names[day] for day in sorted(set(when.weekdays))], f"{when.hour:02}:{when.minute:02}"
        time = fragment(
            "at_day_and_time" if days else "at_time", self._language, time=clock, weekday=self._listed(days)
        )
        time = self._say("tomorrow", time=time) if when.tomorrow else time
        return self._say("weekly" if days else "daily", time=time) if when.repeats else time

    def _listed(self, items: list[str], joiner: str = "and") -> str:
        return listed(items, self._language, joiner, limit=len(items))

    def _say(self, key: str, **values: object) -> str:
        return fragment(f"program_{key}", self._language, **values)


def _figures(value: float) -> str:
    return f"{value:.12g}"
