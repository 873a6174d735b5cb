"""Writes docs/reference/configuration.md and config/schema.json from the configuration's models.

./run exec python src/planbridge_bridge/tools/write_reference.py
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_scene.yaml_file import MAX_BYTES
from planbridge_scene.yaml_text import MAX_DEPTH

Schema = dict[str, Any]

PREFACE = f"""# Configuration

<!-- Written by src/planbridge_bridge/tools/write_reference.py. Change the models, and run that. -->

Every key of the robot's YAML file. [Connect your robot](../how-to/connect.md) shows how to write one.
For completion and checks in an editor, start the file with
`# yaml-language-server: $schema=PATH/config/schema.json`.

Keys, names and choices are read in any letter case, and a path is taken from the file's own folder. A mistake is
reported with file, line and the nearest valid name. The file may have {MAX_BYTES // 10**6} MB and {MAX_DEPTH} levels.
"""
WORDS = {"string": "text"}
SECTIONS = {"": "section", ".NAME": "sections by name", "[]": "list of sections"}
BOUNDS = {"exclusiveMinimum": ">", "minimum": "≥", "maximum": "≤"}


def files() -> dict[str, str]:
    """By path in the repository."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Config.model_json_schema()}
    page = "\n".join([PREFACE, *_sections(schema, "", schema["$defs"], {})])
    return {"docs/reference/configuration.md": page, "config/schema.json": json.dumps(schema, indent=1) + "\n"}


def _sections(model: Schema, path: str, models: dict[str, Schema], described: dict[str, str]) -> Iterator[str]:
    """`described` has the path under which each model first stood, so that a shared one is explained once."""
    rows, below = [], []
    for key, field in model["properties"].items():
        inner, suffix = _model_in(field, models)
        if inner:
            place = f"{path}{'.' if path else ''}{key}{suffix}"
            if (first := described.setdefault(json.dumps(inner), place)) == place:
                below.append((inner, place))
            anchor = "".join(letter for letter in first.lower() if letter.isalnum() or letter == "_")
            kind = f"[{SECTIONS[suffix]}](#{anchor})"
        else:
            kind = _kind(field)
        if key in model.get("required", ()):
            kind += "; required"
        elif not inner and (default := _value(field.get("default"))):
            kind += f"; default {default}"
        rows.append(f"- **`{key}`** ({kind}): {((inner or {}) | field)['description']}")
    heading = f"`{path}`" if path else "Top level"
    yield f"## {heading}\n\n{model['description']}\n"
    yield "\n".join(rows) + "\n"
    for inner, place in below:
        yield from _sections(inner, place, models, described)


def _choices(field: Schema) -> list[Schema]:
    return [choice for choice in field.get("anyOf", [field]) if choice.get("type") != "null"]


def _values_of(mapping: Schema) -> Schema:
    values = next(iter(mapping.get("patternProperties", {}).values()), mapping.get("additionalProperties"))
    return values if isinstance(values, dict) else {}


def _model_in(field: Schema, models: dict[str, Schema]) -> tuple[Schema | None, str]:
    field = _choices(field)[0]
    for inner, suffix in ((field, ""), (_values_of(field), ".NAME"), (field.get("items", {}), "[]")):
        if "properties" in (model := models.get(inner.get("$ref", "").rpartition("/")[2], {})):
            return model, suffix
    return None, ""


def _kind(field: Schema) -> str:
    if len(choices := _choices(field)) > 1:
        return ", or ".join(map(_kind, choices))
    (field,) = choices
    if "enum" in field or "const" in field:
        return ", ".join(map(_value, field.get("enum") or [field["const"]]))
    if "prefixItems" in field:
        return f"{len(field['prefixItems'])} numbers"
    if field.get("type") == "array":
        return f"list of {_kind(field['items'])}"
    if field.get("type") == "object":
        values = _kind(_values_of(field))
        return "mapping" if values in ("any value", "mapping") else f"{values} by name"
    bounds = ", ".join(f"{sign} {field[key]:g}" for key, sign in BOUNDS.items() if key in field)
    name = "path" if field.get("format") == "path" else field.get("type", "any value")
    return f"{WORDS.get(name, name)} {bounds}".strip()


def _value(value: Any) -> str:
    return "" if value in (None, "", [], {}) else f"`{value if isinstance(value, str) else json.dumps(value)}`"


if __name__ == "__main__":
    for name, text in files().items():
        (Path(__file__).resolve().parents[3] / name).write_text(text, encoding="utf-8")
