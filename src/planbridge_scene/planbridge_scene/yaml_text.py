"""YAML text to plain values, within limits. As in YAML 1.2, `on` and `12:30` are text, and `010` is ten."""

from __future__ import annotations

import contextlib
import re
from typing import Any

import yaml

MAX_VALUES = 50_000  # counted with aliases expanded, and a long text as several
MAX_DEPTH = 40
_CHARS_PER_VALUE = 100
_TAG = "tag:yaml.org,2002:"


class YamlError(ValueError):
    """Text that is not YAML, or exceeds a limit. `line` counts from 1."""

    def __init__(self, reason: str, mark: Any = None) -> None:
        super().__init__(reason)
        self.line: int = mark.line + 1 if mark else 1


def parse_yaml(text: str) -> tuple[yaml.Node, Any]:
    """The tree, which knows the lines, and the values. Tabs may indent."""
    hint = "; the file is indented with both tabs and spaces" if "\n\t" in text and "\n " in text else ""
    try:
        loader = _Loader(with_spaces(text))
        if (root := loader.get_single_node()) is None:
            raise YamlError("the file is empty")
        _check_shape(root)
        return root, loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        raise YamlError(f"not valid YAML: {error.problem}{hint}", error.problem_mark) from None
    except YamlError:
        raise
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise YamlError(f"not valid YAML: {error}") from None


def with_spaces(text: str) -> str:
    """In place of tabs and of spaces that do not break."""
    one_level = min(re.findall(r"(?m)^( {2,8})[^\s#]", text), default="    ")
    return text.replace("\t", one_level).replace("\u00a0", " ")


class _Loader(yaml.SafeLoader):
    _depth = _count = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        """Stops early, since reading all of a large file takes long."""
        self._depth, self._count = self._depth + 1, self._count + 1
        _check_limits(self._depth, self._count, self.get_mark())
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def construct_text(self, node: yaml.ScalarNode) -> str:
        return str(self.construct_scalar(node))

    def construct_boolean(self, node: yaml.ScalarNode) -> bool | str:
        """A field that wants a boolean still takes `on` and `no`."""
        word = self.construct_text(node)
        return {"true": True, "false": False}.get(word.lower(), word)

    def construct_number(self, node: yaml.ScalarNode) -> float | str:
        word = self.construct_text(node)
        with contextlib.suppress(ValueError):
            if node.tag.endswith("float"):
                return float(re.sub(r"(?i)\.(?=inf|nan)", "", word))
            if len(word) <= _CHARS_PER_VALUE:
                return int(word, 16 if "x" in word else 10)
        return word


_Loader.add_constructor(f"{_TAG}bool", _Loader.construct_boolean)
_Loader.add_constructor(f"{_TAG}int", _Loader.construct_number)
_Loader.add_constructor(f"{_TAG}float", _Loader.construct_number)
_Loader.add_constructor(f"{_TAG}timestamp", _Loader.construct_text)


def _check_limits(depth: int, count: int, mark: Any) -> None:
    if depth > MAX_DEPTH:
        raise YamlError(f"nested deeper than the limit of {MAX_DEPTH}", mark)
    if count > MAX_VALUES:
        raise YamlError(f"more than the limit of {MAX_VALUES:,} values", mark)


def _check_shape(root: yaml.Node) -> None:
    """Refuse repeated keys, which YAML drops in silence, and aliases that explode."""
    pending, count = [(root, 0)], 0
    while pending:
        node, depth = pending.pop()
        count += len(node.value) // _CHARS_PER_VALUE if isinstance(node, yaml.ScalarNode) else len(node.value)
        _check_limits(depth, count, node.start_mark)
        if isinstance(node, yaml.SequenceNode):
            pending += [(item, depth + 1) for item in node.value]
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise YamlError("a key must be a plain name", key.start_mark)
                if key.value in seen:
                    raise YamlError(f"'{key.value}' is given twice", key.start_mark)
                seen.add(key.value)
                pending += [(key, depth + 1), (value, depth + 1)]
