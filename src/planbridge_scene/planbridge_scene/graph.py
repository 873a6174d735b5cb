"""Scenes as JSON graphs: `{"nodes": [{"id", "category", "position", "size", "states"}], "edges": [...]}`."""

from __future__ import annotations

import json
import math
from typing import Any

from planbridge_scene.forms import check_size, check_word
from planbridge_scene.scene import MAX_THINGS, Fact, Position, Scene, SceneError, category_in_name

RELATIONS = {
    **dict.fromkeys(("on", "on_top", "on_top_of"), "ontop"),
    **dict.fromkeys(("in", "inside_of"), "inside"),
    **dict.fromkeys(("next_to", "beside"), "nextto"),
    "in_room": "inroom",
    "below": "under",
}
_LATEST = 2**33  # in Unix seconds; a larger time is in some other unit
_OPPOSITE_STATES = {"closed": "open", "shut": "open", "off": "toggled_on", "toggled_off": "toggled_on"}


def read_graph(graph: Any) -> Scene:
    """Read a graph, a list of graphs or a list of nodes, either decoded or as JSON text."""
    if isinstance(graph, str):
        graph = _decode(graph)
    nodes: list[Any] = []
    edges: list[Any] = []
    for part in graph if isinstance(graph, list) else [graph]:
        if not isinstance(part, dict):
            raise SceneError(f"graph: expected an object with nodes and edges, found {type(part).__name__}")
        if "nodes" in part or "edges" in part:
            nodes += _objects(part, "nodes")
            edges += _objects(part, "edges")
        elif part:
            (edges if "relation" in part else nodes).append(part)
    if len(nodes) > MAX_THINGS:
        raise SceneError(f"graph: a scene has at most {MAX_THINGS:,} things, found {len(nodes):,}")
    scene = Scene()
    for number, node in enumerate(nodes):
        _read_node(node, scene, f"graph.nodes[{number}]")
    spelling = {name.lower(): name for name in scene.things}
    for number, edge in enumerate(edges):
        fact = _read_edge(edge, spelling, f"graph.edges[{number}]")
        (scene.denied if edge.get("holds") is False else scene.facts).add(fact)
    return scene


def write_graph(scene: Scene) -> dict[str, Any]:
    """`states` maps each state to true or false. Facts about three things or more have no place in a graph."""
    states: dict[str, dict[str, bool]] = {name: {} for name in scene.things}
    edges: list[dict[str, Any]] = []
    for fact in sorted(scene.facts | scene.denied):
        if len(fact) == 2 and fact[1] in states:
            states[fact[1]][fact[0]] = fact in scene.facts
        elif len(fact) == 3:
            edge = {"source": fact[1], "relation": fact[0], "target": fact[2]}
            edges.append(edge if fact in scene.facts else {**edge, "holds": False})
    nodes: list[dict[str, Any]] = []
    for name, category in sorted(scene.things.items()):
        known = (("position", scene.positions), ("size", scene.sizes))
        measures = {key: [float(x) for x in values[name]] for key, values in known if name in values}
        nodes.append({"id": name, "category": category, **measures, "states": states[name]})
        if name in scene.last_seen:
            nodes[-1]["last_seen"] = scene.last_seen[name]
    return {"nodes": nodes, "edges": edges}


def _decode(text: str) -> Any:
    check_size(text)
    try:
        return json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise SceneError(error.msg, error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise SceneError("graph: the JSON is nested too deeply or has too long a number") from None


def _objects(graph: dict[str, Any], key: str) -> list[Any]:
    items = graph.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise SceneError(f"graph.{key}: expected a list of objects")
    return items


def _word(value: Any, where: str) -> str:
    if isinstance(value, bool) or not isinstance(value, (str, int)):
        raise SceneError(f"{where}: expected a name, found {'nothing' if value is None else type(value).__name__}")
    try:
        return check_word(str(value))
    except SceneError as error:
        raise SceneError(f"{where}: {error}") from None


def _label(value: Any, where: str) -> str:
    """Categories, states, relations and rooms may be written as people do: "Living Room"."""
    return _word("_".join(value.lower().split()) if isinstance(value, str) else value, where)


def _read_node(node: dict[str, Any], scene: Scene, where: str) -> None:
    name = _word(node.get("id", node.get("name")), f"{where}.id")
    scene.things[name] = _label(node.get("category") or category_in_name(name) or name, f"{where}.category")
    if node.get("position") is not None:
        scene.positions[name] = _position(node["position"], f"{where}.position")
    if isinstance(node.get("size"), list) and len(node["size"]) == 3:
        scene.sizes[name] = _position(node["size"], f"{where}.size")
    if isinstance(seen := node.get("last_seen"), (int, float)) and 1 < seen < _LATEST:
        scene.last_seen[name] = int(seen)
    states = node.get("states") or {}
    if not isinstance(states, (dict, list)):
        raise SceneError(f"{where}.states: expected an object or a list, found {type(states).__name__}")
    for key, value in states.items() if isinstance(states, dict) else [(state, True) for state in states]:
        if isinstance(value, str) and value.lower() in ("true", "false"):
            value = value.lower() == "true"
        if value is None or value == "" or isinstance(value, (dict, list)):
            continue
        # {"color": "red"} says (red x).
        state, true = _label(value if isinstance(value, str) else key, f"{where}.states"), bool(value)
        if state in _OPPOSITE_STATES:
            state, true = _OPPOSITE_STATES[state], not true
        (scene.facts if true else scene.denied).add(("toggled_on" if state == "on" else state, name))


def _position(value: Any, where: str) -> Position:
    if isinstance(value, dict):
        value = [value.get("x"), value.get("y"), value.get("z", 0)]
    try:
        x, y, z = map(float, [*value, 0] if len(value) == 2 else value)
    except (TypeError, ValueError, OverflowError):
        x = y = z = math.nan
    if isinstance(value, str) or not math.isfinite(x + y + z):
        raise SceneError(f"{where}: expected three finite numbers, [x, y, z]")
    return x, y, z


def _read_edge(edge: dict[str, Any], spelling: dict[str, str], where: str) -> Fact:
    relation = _label(edge.get("relation"), f"{where}.relation")
    relation = RELATIONS.get(relation, relation)
    source = _word(edge.get("source"), f"{where}.source")
    target = (_label if relation == "inroom" else _word)(edge.get("target"), f"{where}.target")
    for end, name in [("source", source), ("target", target)][: 1 if relation == "inroom" else 2]:
        if name.lower() not in spelling:
            raise SceneError(f"{where}.{end}: no node has the id {name[:60]!r}")
    return relation, spelling[source.lower()], spelling.get(target.lower(), target)
