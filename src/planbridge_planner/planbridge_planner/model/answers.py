"""From a model's answer to a task program. Not every server keeps to the schema, so all of it is checked."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from planbridge_planner.model.schema import Schema, for_validation
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.wording import Wording
from planbridge_scene.taxonomy import name_of

MAX_ANSWER_CHARS = 20_000
MAX_NODES = 30  # a person has to hear it out

Part = TypeVar("Part")


class FaultError(Exception):
    """What is wrong with an answer, in words for the model."""


@dataclass(frozen=True)
class Answer:
    """A model's reply, checked. With `wants_the_picture` it asks to see the camera's picture."""

    program: p.Program
    wants_the_picture: bool


def read_answer(text: str, schema: Schema, wording: Wording) -> Answer:
    """Check a model's reply against the schema and the limits. Raises FaultError, worded for the model to mend."""
    try:
        given = _object_in(text)
        _check_form(given, schema)
        _add_tokens(given["steps"])
        program = p.Program.model_validate({"steps": given["steps"]})
    except RecursionError:
        raise FaultError("The program is nested too deeply.") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise FaultError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    if sum(1 for _ in p.walk(program.steps, stored=True)) > MAX_NODES:
        raise FaultError(f"The program may have at most {MAX_NODES} nodes.")
    _complete(program, wording)
    return Answer(program, given.get("picture", False))


def parts_of(value: object, kind: type[Part]) -> Iterator[Part]:
    """All that is of this type, anywhere in a program or a part of one."""
    if isinstance(value, kind):
        yield value
    fields = vars(value) if isinstance(value, BaseModel) or is_dataclass(value) else value
    for inner in fields.values() if isinstance(fields, dict) else fields if isinstance(fields, list) else ():
        yield from parts_of(inner, kind)


def _object_in(text: str) -> Any:
    """Prose and code fences around it are passed over. Broken JSON is not mended, since that could drop a step."""
    if len(text) > MAX_ANSWER_CHARS:
        raise FaultError(f"The answer may have at most {MAX_ANSWER_CHARS} characters.")
    try:
        return json.loads(text[max(text.find("{"), 0) : text.rfind("}") + 1])
    except ValueError as error:
        raise FaultError(f'The answer must be one JSON object with "steps": {error}.') from None


def _check_form(given: object, schema: Schema) -> None:
    import jsonschema  # slow to import

    if fault := jsonschema.exceptions.best_match(
        jsonschema.Draft202012Validator(for_validation(schema)).iter_errors(given)
    ):
        # Of several forms, the one that fits down to a wrong word or name was meant.
        fault = next((it for it in fault.context or () if it.validator == "enum"), fault)
        raise FaultError(f"{'.'.join(map(str, fault.absolute_path)) or 'The answer'}: {fault.message[:300]}.")


def _add_tokens(value: Any) -> None:
    """A command has its verb as it was said, too."""
    if isinstance(value, dict) and value.get("node") == "achieve" and isinstance(value.get("request"), list):
        for command in value["request"]:
            command["token"] = {"text": name_of(command["verb"])}
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _add_tokens(inner)


def _complete(program: p.Program, wording: Wording) -> None:
    """Fill in what follows from the rest, as the planner's own parser does."""
    nodes = list(p.walk(program.steps, stored=True))
    things = {node.into for node in nodes if isinstance(node, p.Find | p.ForEach)}
    for call in (node for node in nodes if isinstance(node, p.Call)):
        call.arguments = {name: _argument(value, things, wording) for name, value in call.arguments.items()}
        call.approach = any(isinstance(value, Noun) for value in call.arguments.values())
    for when in parts_of(program, p.When):
        when.repeats |= bool(when.every_sec)
    for position, noun in enumerate(parts_of(program, Noun)):
        noun.position = position
        _complete_noun(noun, wording)


def _argument(value: p.Argument, things: set[str], wording: Wording) -> p.Argument:
    """A thing that is given as text would escape the prohibitions."""
    if isinstance(value, p.Variable | Noun) and value.variable:
        return Noun(variable=value.variable) if value.variable in things else p.Variable(variable=value.variable)
    return Noun(names=[value]) if isinstance(value, str) and value in wording.scene.things else value


def _complete_noun(noun: Noun, wording: Wording) -> None:
    if rooms := [name for name in noun.names if name not in wording.scene.things]:
        if noun.names[1:]:
            raise FaultError(f"The room {rooms[0]} needs a NOUN of its own.")
        noun.names, noun.words, noun.determiner = [], [name_of(rooms[0].rstrip("0123456789"))], "the"
    if noun.count is not None and not (noun.count >= 1 and noun.determiner != "all"):
        raise FaultError('A count is 1 or more, and does not go with "all".')
    noun.names = list(dict.fromkeys(noun.names))
    noun.words = " ".join(noun.words).lower().replace("_", " ").split()
    if not (noun.names or noun.words or noun.pronoun or noun.variable):
        raise FaultError("A NOUN is empty.")
    noun.plural = len(noun.names) > 1 or noun.determiner == "all" or (noun.count or 0) > 1
    noun.said = ", ".join(map(wording.name, noun.names)) or " ".join([*noun.qualities, *noun.words]) or noun.pronoun
