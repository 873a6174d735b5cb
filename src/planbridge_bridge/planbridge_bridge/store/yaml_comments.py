"""Changes to a tree of ruamel.yaml that leave its comments where a reader expects them.

ruamel hangs the lines below an entry on that entry's last value. Left alone, the heading of the next section would
vanish with a deleted entry, and would stand above an added one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark
from ruamel.yaml.tokens import CommentToken

_ABOVE = 1  # of an entry's four slots for comments


def append(node: Any, key: Any, value: Any, is_root: bool) -> None:
    """Adds a last entry. Within a section it goes above the blank lines and unindented comments that follow."""
    below = ""
    if _is_block(node) and not is_root:
        slots, index = _slot_after(node, _keys(node)[-1])
        if slots[index] and (found := re.search(r"\n(?=[\n#])", slots[index].value)):
            slots[index].value, below = slots[index].value[: found.end()], slots[index].value[found.end() :]
    if isinstance(node, CommentedSeq):
        node.append(value)
    else:
        node[key] = value
    _add_below(node, key, below)


def replace(node: Any, key: Any, value: Any) -> None:
    """Gives an entry a new value. The comments within the old one go below it."""
    if not _is_block(node) or not (_is_block(node[key]) or _is_block(value)):
        node[key] = value
        return
    above, *rest = _slots(node, key)[_ABOVE:]
    below = _as_lines([_slots(node, key)[0], rest, *_within(node[key])])
    node[key] = value
    node.ca.items[key] = [None, above, None, None]
    _add_below(node, key, below)


def delete(node: Any, key: Any) -> None:
    """Removes an entry, but none of its comments. It must not be the only one."""
    lines, index = _as_lines([node.ca.items.pop(key, None), *_within(node[key])]), _keys(node).index(key)
    del node[key]
    if not (lines and _is_block(node)):
        return
    if index:
        _add_below(node, _keys(node)[index - 1], lines)
    else:
        slots = _slots(node, _keys(node)[0])
        slots[_ABOVE] = [CommentToken(lines, CommentMark(0)), *(slots[_ABOVE] or [])]


def _is_block(node: Any) -> bool:
    return isinstance(node, CommentedMap | CommentedSeq) and bool(node) and not node.fa.flow_style()


def _keys(node: Any) -> list[Any]:
    return list(range(len(node)) if isinstance(node, CommentedSeq) else node)


def _slots(node: Any, key: Any) -> list[Any]:
    slots: list[Any] = node.ca.items.setdefault(key, [None] * 4)
    return slots


def _slot_after(node: Any, key: Any) -> tuple[list[Any], int]:
    """Where the comment is that ends the entry's last line, together with the lines below it."""
    while _is_block(node[key]):
        node, key = node[key], _keys(node[key])[-1]
    return _slots(node, key), 0 if isinstance(node, CommentedSeq) else 2


def _add_below(node: Any, key: Any, lines: str) -> None:
    if lines:
        slots, index = _slot_after(node, key)
        slots[index] = slots[index] or CommentToken("\n", CommentMark(0))
        slots[index].value += lines


def _within(node: Any) -> Iterator[Any]:
    if isinstance(node, CommentedMap | CommentedSeq):
        yield [node.ca.comment, node.ca.end, *node.ca.items.values()]
        for key in _keys(node):
            yield from _within(node[key])


def _as_lines(slots: list[Any]) -> str:
    """Each comment once and in the file's order, on lines of their own."""
    tokens = sorted({id(it): it for it in _tokens(slots)}.values(), key=lambda it: getattr(it.start_mark, "line", 0))
    return "".join(" " * it.column + it.value if it.value[:1] == "#" else it.value[1:] for it in tokens)


def _tokens(slots: list[Any]) -> Iterator[Any]:
    for slot in filter(None, slots):
        yield from _tokens(slot) if isinstance(slot, list) else [slot]
