"""Changes what a YAML text says, and keeps its comments, its order and the lines that the change does not concern."""

from __future__ import annotations

import contextlib
import io
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from planbridge_scene.yaml_text import YamlError, parse_yaml, with_spaces

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")


def rewritten(text: str, wanted: dict[Any, Any]) -> str | None:
    """None if no text was found that reads as `wanted`. Lines end in \\n."""
    spaced, editor = with_spaces(text), YAML()
    before = parse_yaml(text)[1]
    step = len(min(re.findall(r"(?m)^( {2,8})[^\s#]", spaced), default="  "))
    editor.preserve_quotes, editor.width = True, 10**6
    editor.indent(mapping=step, sequence=step + 2, offset=step)
    try:
        tree = editor.load(spaced)
        plain = _lines(editor, tree)
        edited = _lines(editor, _updated(tree, before, wanted))
    except (YAMLError, KeyError):
        return None
    lines = text.split("\n")
    missing = _comments(lines) - _comments(edited)
    for attempt in (_merged(lines, plain, edited, missing.copy()), [*edited, *missing.elements()]):
        result = "\n".join(attempt).rstrip("\n") + ("\n" if "\n" in text or len(edited) > 2 else "")
        with contextlib.suppress(YamlError):
            if parse_yaml(result)[1] == wanted:
                return result
    return None


def _updated(node: Any, before: Any, wanted: Any) -> Any:
    """In place, where the node is not shared by an anchor. One key gone and one come is a renaming."""
    if before == wanted:
        return node
    is_own = isinstance(node, CommentedMap | CommentedSeq) and not node.anchor.value
    if not (is_own and before and type(before) is type(wanted)):
        return _fresh(wanted)
    if isinstance(wanted, list):
        if len(wanted) < len(before):
            return _fresh(wanted)
        for index, (old, new) in enumerate(zip(before, wanted, strict=False)):
            if old != new:
                node[index] = _updated(node[index], old, new)
        node.extend(map(_fresh, wanted[len(before) :]))
        return node
    if not wanted or node.merge:
        return _fresh(wanted)
    gone, come = [key for key in before if key not in wanted], [key for key in wanted if key not in before]
    if len(gone) == len(come) == 1:
        node.insert(list(node).index(gone[0]), come[0], node[gone[0]])
        if gone[0] in node.ca.items:
            node.ca.items[come[0]] = node.ca.items.pop(gone[0])
        before = {**before, come[0]: before[gone[0]]}
    for key in gone:
        del node[key]
    for key, value in wanted.items():
        if key not in before:
            node[key] = _fresh(value)
        elif before[key] != value:
            node[key] = _updated(node[key], before[key], value)
    return node


def _fresh(value: Any) -> Any:
    """An entry takes one line. It is known by the list of numbers in it, its place."""
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node = CommentedMap((key, _fresh(item)) for key, item in value.items())
        is_entry = not all(isinstance(item, dict) or _is_of_entries(item) for item in value.values())
    elif isinstance(value, list):
        node, is_entry = CommentedSeq(map(_fresh, value)), not _is_of_entries(value)
    else:
        return value
    if is_entry:
        node.fa.set_flow_style()
    return node


def _is_of_entries(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _lines(editor: YAML, tree: Any) -> list[str]:
    editor.dump(tree, text := io.StringIO())
    return text.getvalue().split("\n")


def _comments(lines: list[str]) -> Counter[str]:
    return Counter(found.rstrip() for line in lines for found in _COMMENT.findall(line))


def _merged(own: list[str], plain: list[str], edited: list[str], missing: Counter[str]) -> Iterator[str]:
    """The difference between ruamel's text without the change and with it, made in the owner's own lines.

    ruamel has a layout of its own, and drops the comments that follow what is deleted.
    """
    becomes, indents = _changes(plain, edited), {0: ""}
    for lines, start, end in _stretches(own, plain):
        if lines and start < end and not _is_comment(lines[0]):
            depth = len(_indent(plain[start]))
            indents = {it: indent for it, indent in indents.items() if it < depth or not it} | {
                depth: _indent(lines[0])
            }
        new = [line for lines_of_one in becomes[start:end] for line in lines_of_one]
        is_kept = new[: end - start] == plain[start:end]
        yield from lines if is_kept else ()
        yield from (_indented(line, indents) for line in (new[end - start :] if is_kept else new))
        for line in () if is_kept else lines:
            for comment in _comments([line]) & missing:
                missing[comment] -= 1
                yield _indent(line) + comment


def _is_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _indented(line: str, indents: dict[int, str]) -> str:
    """As the owner indents at this place. `indents` are theirs, by the depth of ruamel's."""
    known = max(depth for depth in indents if depth <= len(_indent(line)))
    return line if _is_comment(line) else indents[known] + line[known:]


def _changes(plain: list[str], edited: list[str]) -> list[list[str]]:
    """What becomes of each line. Something new goes above the heading of the next section."""
    becomes = [[line] for line in plain]
    for tag, start, end, first, last in SequenceMatcher(None, plain, edited, autojunk=False).get_opcodes():
        if tag == "insert" and start:
            while start > 1 and edited[first].startswith((" ", "\t")) and plain[start - 1][:1] in ("", "#"):
                start -= 1
            becomes[start - 1] += edited[first:last]
        elif tag != "equal":
            becomes[start:end] = [[] for _ in range(start, end)]
            becomes[start][:0] = edited[first:last]
    return becomes


def _stretches(own: list[str], plain: list[str]) -> Iterator[tuple[list[str], int, int]]:
    """The owner's lines, with the span of ruamel's that says the same."""
    one, other = (["".join(line.split()) for line in lines] for lines in (own, plain))
    for tag, first, last, start, end in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        if tag == "equal":
            yield from (([line], at, at + 1) for at, line in enumerate(own[first:last], start))
        else:
            yield own[first:last], start, end
