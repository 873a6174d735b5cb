"""Scenes as text in Stanford's Behavior Domain Definition Language."""

from __future__ import annotations

from planbridge_scene.forms import Form, check_word, read_forms, sections
from planbridge_scene.scene import MAX_NAME_CHARS, MAX_THINGS, RELATIONS_OF_TWO, Fact, Scene, category_in_name


def read_bddl(text: str) -> Scene:
    """Read `(:objects ...)` and `(:init ...)`, bare or inside a `(define ...)`.

    Things keep the letter case in which they are declared, and may be mentioned in any.
    """
    top = read_forms(text)
    for index in range(len(top)):
        top.form(index, "a section such as (:objects ...)")
    declarations = sections(top, ":objects")
    if not declarations:
        raise top.error("a scene needs an (:objects ...) section")
    scene = Scene()
    spelling: dict[str, str] = {}
    for section in declarations:
        _read_things(section, scene, spelling)
    for section in sections(top, ":init"):
        _read_facts(section, scene, spelling)
    if len(longest := max([*scene.things, *scene.things.values(), ""], key=len)) > MAX_NAME_CHARS:
        check_word(longest)
    return scene


def write_bddl(scene: Scene) -> str:
    """The same scene always gives the same text. Positions are left out, since BDDL has none."""
    groups: dict[str, list[str]] = {}  # the reference parser keeps only the last line of each category
    for name, category in sorted(scene.things.items()):
        groups.setdefault(category, []).append(check_word(name))
    things = [f"  {' '.join(names)} - {check_word(category)}\n" for category, names in groups.items()]
    facts = [f"  ({' '.join(map(check_word, fact))})\n" for fact in sorted(scene.facts)]
    denied = [f"  (not ({' '.join(map(check_word, fact))}))\n" for fact in sorted(scene.denied)]
    return "".join(["(:objects\n", *things, ")\n(:init\n", *facts, *denied, ")\n"])


def _read_things(section: Form, scene: Scene, spelling: dict[str, str]) -> None:
    words = section.words()

    def declare(index: int, category: str) -> None:
        name = spelling.setdefault(words[index].lower(), words[index])
        if scene.things.setdefault(name, category) != category:
            raise section.error(f"{name} is declared both as {scene.things[name]} and as {category}", index)
        if len(scene.things) > MAX_THINGS:
            raise section.error(f"a scene has at most {MAX_THINGS:,} things", index)

    first_name = 1
    for dash in [index for index, word in enumerate(words) if word == "-"]:
        if dash <= first_name or dash + 1 == len(words):
            raise section.error("expected names, then '-', then their category", dash)
        for index in range(first_name, dash):
            declare(index, words[dash + 1].lower())
        first_name = dash + 2
    for index in range(first_name, len(words)):
        declare(index, (category_in_name(words[index]) or words[index]).lower())


def _read_facts(section: Form, scene: Scene, spelling: dict[str, str]) -> None:
    for index in range(1, len(section)):
        form = section.form(index, "a fact such as (ontop a b)")
        head = form.head
        if head == "and":
            _read_facts(form, scene, spelling)
            continue
        stated, opposite = scene.facts, scene.denied
        if head == "not":
            if len(form) != 2:
                raise form.error("'not' takes one fact")
            form, stated, opposite = form.form(1, "a fact such as (open a)"), scene.denied, scene.facts
        fact = _read_fact(form, scene, spelling)
        if fact in opposite:
            raise form.error(f"({' '.join(fact)}) is stated to be both true and false")
        stated.add(fact)


def _read_fact(form: Form, scene: Scene, spelling: dict[str, str]) -> Fact:
    words = form.words()
    if not words:
        raise form.error("expected a fact such as (ontop a b), found ()")
    predicate = words[0] = words[0].lower()
    if predicate in RELATIONS_OF_TWO and len(words) != 3:
        raise form.error(f"'{predicate}' takes two names, found {len(words) - 1}")
    for index in range(1, len(words)):
        word = words[index]
        if predicate == "inroom" and index == 2:
            words[index] = spelling.get(word.lower(), word.lower())
        elif word not in scene.things:
            words[index] = _respelled(word.lstrip("?"), form, index, scene, spelling)
    return tuple(words)


def _respelled(word: str, form: Form, index: int, scene: Scene, spelling: dict[str, str]) -> str:
    # Robots do mention things that they forgot to declare. Such a name still tells its category.
    if word.lower() not in spelling and (category := category_in_name(word)):
        if len(scene.things) >= MAX_THINGS:
            raise form.error(f"a scene has at most {MAX_THINGS:,} things", index)
        spelling[word.lower()] = word
        scene.things[word] = category.lower()
    if word.lower() not in spelling and index == 1:
        raise form.error(f"{word[:60]} is not declared in (:objects ...)", index)
    return spelling.get(word.lower(), word)
