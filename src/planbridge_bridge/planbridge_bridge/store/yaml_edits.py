"""Changes what a YAML text says, by ruamel.yaml. Comments, order and quotes are kept, and the spacing is evened out."""

from __future__ import annotations

import contextlib
import io
import re
from collections import Counter
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from planbridge_bridge.store import yaml_comments
from planbridge_scene.yaml_text import YamlError, parse_yaml, with_spaces

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*", re.M)


def rewritten(text: str, wanted: dict[Any, Any]) -> str | None:
    """None if no text was found that reads as `wanted`. Lines end in \\n."""
    spaced = with_spaces(text)
    editor = _editor(step=len(min(re.findall(r"(?m)^( {2,8})[^\s#]", spaced), default="  ")))
    with contextlib.suppress(YAMLError, YamlError, KeyError):
        tree, before = editor.load(spaced), parse_yaml(text)[1]
        if _can_update(tree, before, wanted):
            _update(tree, before, wanted, is_root=True)
        else:
            tree = _fresh(wanted)
        result = dumped(tree, editor)
        # ruamel has no place for some comments, such as one above `---`. They go to the end rather than be lost.
        result += "".join(f"{comment}\n" for comment in (_comments(spaced) - _comments(result)).elements())
        if parse_yaml(result)[1] == wanted:
            return result if "\n" in text or "\n" in result[:-1] else result.rstrip()
    return None


def dumped(tree: Any, editor: YAML | None = None) -> str:
    """A tree of ruamel's as text, with no line folded."""
    (editor or _editor()).dump(tree, text := io.StringIO())
    return text.getvalue()


def _editor(step: int = 2) -> YAML:
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 10**6
    editor.indent(mapping=step, sequence=step + 2, offset=step)
    return editor


def _comments(text: str) -> Counter[str]:
    return Counter(map(str.rstrip, _COMMENT.findall(text)))


def _can_update(node: Any, before: Any, wanted: Any) -> bool:
    """In place, that is: not if an anchor shares the node, or if none of it would be left."""
    if not isinstance(node, CommentedMap | CommentedSeq) or node.anchor.value:
        return False
    if not (before and wanted and type(before) is type(wanted)):
        return False
    return len(wanted) >= len(before) if isinstance(node, CommentedSeq) else not node.merge


def _update(node: Any, before: Any, wanted: Any, is_root: bool = False) -> None:
    """One key gone and one come is a renaming."""
    if isinstance(wanted, list):
        before, wanted = dict(enumerate(before)), dict(enumerate(wanted))
    gone, come = [key for key in before if key not in wanted], [key for key in wanted if key not in before]
    if len(gone) == len(come) == 1:
        old, new = gone.pop(), come.pop()
        node.insert(list(node).index(old), new, node.pop(old))
        if old in node.ca.items:
            node.ca.items[new] = node.ca.items.pop(old)
        before = {**before, new: before[old]}
    for key, value in wanted.items():
        if key in come or before[key] == value:
            continue
        if _can_update(node[key], before[key], value):
            _update(node[key], before[key], value)
        else:
            yaml_comments.replace(node, key, _fresh(value))
    for key in come:
        yaml_comments.append(node, key, _fresh(wanted[key]), is_root)
    for key in gone:
        yaml_comments.delete(node, key)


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
