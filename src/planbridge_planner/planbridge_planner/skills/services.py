"""Skills that no plan needs, but that people ask for outright: move, turn, wait, speak, follow and the like."""

from __future__ import annotations

import math
import re

from planbridge_planner.skills import cues
from planbridge_planner.skills.parameters import Parameter, read_parameters
from planbridge_protocol.messages import Function

# Each service by its name, by how its description begins, and by the unit of the number that it takes.
_SERVICES = {
    "undock": (r"undock\w*( \w+)?|leave (dock|charger)", r"undock|leave the (charg|dock)|back (away|off) from the", ""),
    "dock": (
        r"(auto |go |go to |return to )?(dock\w*|recharge|charge|charger)( robot)?",
        r"dock\b|(drive|go|return) (back )?(on)?to (the |its )?(charg|dock)",
        "",
    ),
    "follow": (r"follow( \w+)?|(track|trail) (person|human)", r"follow (a|the) (person|human|user)", ""),
    "guide": (r"(guide|escort|lead|usher)( \w+){0,2}", r"(guide|lead|escort) (a|the) (person|human|user|visitor)", ""),
    "take_picture": (
        r"((take|capture|snap|shoot|get|save) (a )?)?(picture|photo|photograph|image|snapshot)",
        r"(take|capture) an? (picture|photo|image|snapshot)|photograph",
        "",
    ),
    "survey": (r"survey( (home|house))?", r"survey the (home|house)", ""),
    "survey_passively": (r"survey passively", r"survey passively", ""),
    "name_this": (r"name this", r"give a lasting name to", ""),
    "wait": (r"(wait|sleep|pause|delay|idle)( \w+)?", r"wait|stand still", "s"),
    "turn": (
        r"(turn|rotate|spin)( (base|robot|in place|by|angle|left|right))?",
        r"(turn|rotate|spin) (on the|in pl)",
        "deg",
    ),
    "move": (
        r"(move|drive|go)( (base|straight|forwards?|distance|by|on heading))*",
        r"(drive|move) (straight|forw)",
        "m",
    ),
    "back_up": (r"back ?up|reverse|(move|drive|go) back(wards?)?", r"back up|reverse|(drive|move) backward", "m"),
}
# How many of each unit make one of ours.
_UNITS = {
    "m": {r"\b(cm|centimet\w+)\b": 100.0, r"\b(mm|millimet\w+)\b": 1000.0, r"\b(ft|feet)\b": 1 / 0.3048},
    "deg": {r"\b(rad|radians?)\b": math.pi / 180},
    "s": {r"\b(ms|millis\w*)\b": 1000.0, r"\b(min|mins|minutes)\b": 1 / 60, r"\bhours\b": 1 / 3600},
}
_DIMENSIONS = {
    "s": r"\b(s|sec|secs|seconds?|ms|millis\w*|min|mins|minutes|hours|duration|time|how long)\b",
    "deg": r"\b(deg|degrees?|rad|radians?|angle|yaw)\b",
    "m": r"\b(m|met(re|er)s?|cm|mm|(centi|milli)met\w+|ft|feet|distance|height|how far)\b",
}
_CLOCKWISE = re.compile(r"positive (\w+ ){0,3}(right|(?<!counter )(?<!anti )clockwise)|(right|\bclockwise) if \w* ?pos")


def service_of(function: Function) -> str:
    """The service that a skill gives, or nothing."""
    title, summary = cues.words_of(function.name[:200]), cues.words_of(function.description[:200])
    parameters = read_parameters(function)
    things = [parameter for parameter in parameters if parameter.names_a_thing and parameter.required]
    if things and cues.roles_of(function.name[:200], function.description[:1000], 1) == ["speak"]:
        return "speak"
    for by_name in (True, False):
        for service, (name, opening, unit) in _SERVICES.items():
            is_called_so = re.fullmatch(name, title) if by_name else re.match(opening, summary)
            takes_its_number = bool(unit) and any(map(is_number, parameters)) and not things
            if is_called_so and (takes_its_number or (not unit and not (things and "dock" in service))):
                return (
                    "turn_right"
                    if title == "turn right" or (service == "turn" and _is_clockwise(function))
                    else service
                )
    return ""


def is_number(parameter: Parameter) -> bool:
    """Whether its schema's type is `number` or `integer`."""
    return parameter.schema.get("type") in ("number", "integer")


def dimension_of(parameter: Parameter) -> str:
    """`m`, `deg` or `s` for a length, an angle or a time, and nothing for a plain number."""
    for words in (cues.words_of(parameter.name), _words_about(parameter)):
        if unit := next((unit for unit, cue in _DIMENSIONS.items() if re.search(cue, words)), ""):
            return unit
    return ""


def in_its_unit(value: float, unit: str, parameter: Parameter, function: Function) -> float:
    """A value in metres, degrees or seconds, as the parameter wants it. A whole number is written as one."""
    texts = (_words_about(parameter), cues.words_of(function.description[:1000]))
    factors = (factor for words in texts for cue, factor in _UNITS.get(unit, {}).items() if re.search(cue, words))
    converted = round(value * next(factors, 1.0), 4) if unit else value
    return int(converted) if converted == int(converted) else converted


def _words_about(parameter: Parameter) -> str:
    return cues.words_of(f"{parameter.name} {str(parameter.schema.get('description', ''))[:300]}")


def _is_clockwise(function: Function) -> bool:
    texts = [cues.words_of(function.description[:1000]), *map(_words_about, read_parameters(function))]
    return any(_CLOCKWISE.search(text) for text in texts)
