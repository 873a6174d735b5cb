"""Tell what each parameter of a skill is for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from planbridge_planner.skills.cues import relations_in, words_of
from planbridge_planner.skills.operator import Value
from planbridge_protocol.messages import Function

_ACTED_ON = re.compile(r"\b(object|obj|item|thing|what|source|src|from|pick|held|carried|payload|load|cargo)\b")
_DESTINATION = re.compile(
    r"\b(target|destination|dest|dst|to|where|onto|into|on|in|receptacle|container|surface|support|location|place|"
    r"base|reference|ref|anchor|landmark|neighbou?r|person|recipient|receiver|who|whom|human|user|goal|spot|"
    r"other|box|tool|knife|station|furniture)\b"
)
_SAYS_HELD = re.compile(
    r"\b(held|holding|holds|carried|carrying|grasped|in (the |its )?(hand|gripper))\b|手[中里上]|в руке"
    r"|\bto (be )?(put|placed?|moved?|pick(ed)?|given?|hand(ed)?|push(ed)?|drop(ped)?|set|insert|store)"
    r"( up| down| over)?$"
)
_SAYS_WHERE = re.compile(
    r"^(where|who)\b|\b(on|onto|in|into|inside|next to|beside|under|beneath|below|near|to)$|目标|位置|容器"
    r"|^(\w+ ){0,3}?(destination|receptacle|container|surface|support|recipient|person|reference|furniture)\b"
    r"|^(the )?target\b|\b(receives?|gets|(on|in|under|beside|next to|to) (which|whom))\b"
)
_SETTINGS = re.compile(r"\b(hand|arm|gripper|side|speed|force|timeout|duration|mode|style|language|lang|voice)$")
_CHOICES = {
    "toggle_on": ("on", "true", "1", "enable", "start"),
    "toggle_off": ("off", "false", "0", "disable", "stop"),
    "open": ("open", "opened"),
    "close": ("close", "closed", "shut"),
}


@dataclass(frozen=True)
class Parameter:
    """One parameter of a declared skill, with its JSON Schema."""

    name: str
    schema: dict[str, Any]
    required: bool

    @property
    def variable(self) -> str:
        return f"?{self.name.lower()}"

    @property
    def options(self) -> list[Value]:
        options = [True, False] if self.schema.get("type") == "boolean" else self.schema.get("enum")
        return [option for option in options if isinstance(option, Value)] if isinstance(options, list) else []

    @property
    def names_a_thing(self) -> bool:
        kind = self.schema.get("type", "string")
        if "string" not in (kind if isinstance(kind, list) else [kind]) or _SETTINGS.search(words_of(self.name)):
            return False
        return not any(self.choice_for(role) is not None for role in (*_CHOICES, "place_inside", "place_on"))

    def choice_for(self, role: str) -> Value | None:
        """The value with which this parameter selects a role, as `state="off"` or `relation="inside"` does."""
        for option in self.options:
            if isinstance(option, bool):
                word = words_of(self.name)
                if role in ("open", "close") and re.search("open|clos|shut", word):
                    return (role == "open") == ("open" in word)
                if role.startswith("toggle") and re.search(r"\b(on|state|power|enabled?|value|active)\b", word):
                    return role == "toggle_on"
            elif (word := words_of(str(option))) in _CHOICES.get(role, ()) or (
                len(word.split()) <= 3 and re.fullmatch(r"[a-z ]+", word) and relations_in(word) == [role]
            ):
                return option
        return None

    def constant(self) -> Value | None:
        """A value that is as good as any, if there is one."""
        default = self.schema.get("default", self.schema.get("const"))
        return default if isinstance(default, Value) else next(iter(self.options), None)


def read_parameters(function: Function) -> list[Parameter]:
    """A skill's parameters in order. With no `required` list, those without a default are required."""
    required = function.parameters.get("required")
    return [
        Parameter(name, schema, name in required if isinstance(required, list) else "default" not in schema)
        for name, schema in function.properties.items()
    ]


def acted_on_first(parameters: list[Parameter], description: str) -> list[Parameter]:
    """Two parameters as (the thing acted on, where it goes). A tie goes by "put b on a", or else as declared."""
    words = f" {words_of(description)} "
    mentions = [words.rfind(f" {words_of(parameter.name)} ") for parameter in parameters]
    if len(mentions) == 2 and mentions[0] > mentions[1] >= 0:
        parameters = parameters[::-1]
    return sorted(parameters, key=leaning)


def leaning(parameter: Parameter) -> int:
    """Below zero for the thing acted on, above for a destination."""
    name, description = words_of(parameter.name), words_of(str(parameter.schema.get("description", ""))[:300])
    by_name = 2 * bool(_DESTINATION.search(name)) - bool(_ACTED_ON.search(name))
    if _SAYS_WHERE.search(description) and not _SAYS_HELD.search(" ".join(description.split()[:3])):
        return by_name + 5
    return by_name - 4 * bool(_SAYS_HELD.search(description))
