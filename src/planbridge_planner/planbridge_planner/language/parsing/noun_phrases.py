"""Reads noun phrases from tokens in English order."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.task.descriptions import DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a, senses, singulars

END = marked("end")
_PRONOUNS = ("it", "them", "me", "you", "here", "there", "hand")
_HEADLESS = ("one", "thing", "something", "everything")
_TREATED = {"wash": "clean", "chill": "cold", "heat": "hot"}
# Marks that a noun or an adjective may carry as well. Any other mark ends a noun phrase.
_BEFORE_OF = frozenset({"part", "portion", "slice", "tower", "contents", "pair", "varied"})
_OPEN_MARKS = _BEFORE_OF | {"plural", "instrument", "likes", "hand", "name", "means"}


@dataclass
class Cursor:
    """Tokens and how far they have been read. `compounds` and `people` are the scene's, in words."""

    tokens: list[Token]
    language: str
    compounds: Collection[str]
    people: Collection[str] = ()
    at: int = 0
    offset: int = 0  # of its nouns' positions, where it reads only a part of a text
    noun_starts: dict[int, bool] = field(default_factory=dict)  # without this, nested phrases take exponential time

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else END

    def next(self) -> Token:
        self.at += 1
        return self.peek(-1)

    def take(self, *marks: str) -> bool:
        found = self.peek().has(*marks)
        self.at += found
        return found

    def skip(self, *marks: str) -> None:
        while self.take(*marks):
            pass

    def text(self, start: int) -> str:
        return ("" if self.language == "zh" else " ").join(t.text for t in self.tokens[start : self.at] if t.text)

    def stuck(self) -> NotUnderstoodError:
        return NotUnderstoodError(self.peek().text or self.peek(-1).text)

    def noun_ahead(self, ahead: int = 0) -> bool:
        if (at := self.at + ahead) not in self.noun_starts:
            self.noun_starts[at] = read_noun(replace(self, at=at)) is not None
        return self.noun_starts[at]

    def compound_length(self) -> int:
        """How many tokens from here spell one of the scene's categories, grammar words and all: "close counter"."""
        texts = [self.peek(ahead).text for ahead in range(4)]
        spelled = ((length, " ".join(texts[:length])) for length in (4, 3, 2))
        return next((n for n, words in spelled if words in self.compounds or words[:-1] in self.compounds), 0)


def read_noun(cursor: Cursor) -> Noun | None:
    """The noun phrase at the cursor, without the prepositional phrases after it."""
    start = cursor.at
    noun = Noun(start)
    while not cursor.compound_length() and _note_determiner(cursor, noun):
        cursor.next()
    if words := _read_words(cursor, noun, cursor.at > start):
        if cursor.peek().has("of") and cursor.noun_ahead(1) and not cursor.peek(1).has("height"):
            cursor.next()
            return _of(cursor, noun, words)
        _set_words(cursor, noun, words)
        if cursor.peek().has("one", "thing") and not noun.plural:
            _read_headless(cursor, noun)
    elif cursor.peek().has(*_HEADLESS):
        _read_headless(cursor, noun)
    elif not _read_pronoun(cursor, noun):
        cursor.at = start
        return None
    return _finished(cursor, noun)


def _finished(cursor: Cursor, noun: Noun) -> Noun:
    first, noun.said = cursor.tokens[noun.position], cursor.text(noun.position)
    if first.has("all") and first.number and noun.words and not noun.plural:
        noun.count = None  # "both the pen and the ball"
    if noun.determiner == "each" and noun.count:
        raise NotUnderstoodError(noun.said)  # "one of each fruit"
    if first.text == "any" and noun.plural and noun.count is None:
        noun.determiner = "all"
    noun.position += cursor.offset
    noun.matching |= cursor.take("matching")
    if noun.matching and cursor.take("as"):  # "of the same colour as the block" adds nothing
        read_noun(cursor)
    return noun


def _note_determiner(cursor: Cursor, noun: Noun) -> bool:
    token, after = cursor.peek(), cursor.peek(1)
    if token.text == "her" and (after.has("the", "a", "something") or after.number):
        return False  # "bring her the apple"
    if _note_quantity(cursor, noun):
        return True
    if token.has("other") and not token.has("one"):
        noun.other, noun.varied = True, token.has("varied")
    elif token.has("matching"):
        noun.matching = True
    else:
        is_within = token.has("of", "classifier", "filler") and cursor.at > noun.position
        return is_within or (token.has("same") and bool(noun.determiner))
    return True


def _note_quantity(cursor: Cursor, noun: Noun) -> bool:
    token = cursor.peek()
    if token.has("all") and token.number:  # "both"
        noun.determiner, noun.count = "the", token.number
    elif token.has("all_but_one"):
        noun.determiner = "all"
        noun.links.append(DescriptionPart("except", Noun(cursor.at, pronoun="one", count=1)))
    elif quantifier := token.which("each", "all", "none"):
        noun.determiner = quantifier
        noun.other |= token.has("other")  # "the rest of"
    elif article := token.which("the", "a"):
        if noun.count is None or token.has("a"):
            noun.determiner = noun.determiner or article
    elif token.number is not None and noun.count is None and not (token.has("one") and noun.determiner):
        noun.count = token.number
    else:
        return False
    return True


def _read_words(cursor: Cursor, noun: Noun, determined: bool) -> list[Token]:
    words: list[Token] = []
    while not _runs_on(cursor, words):
        token, after = cursor.peek(), cursor.peek(1)
        only_qualities = all(word.quality for word in words)
        if length := cursor.compound_length():
            words += [Token(cursor.next().text) for _ in range(length)]
        elif after.quality and only_qualities and (token.has("non") or (determined and token.has("not"))):
            noun.lacking.append(after.quality)
            cursor.at += 2
        elif words and _joins_modifiers(cursor, words):
            cursor.next()
        elif _is_a_word_of_it(cursor, words, determined):
            words.append(cursor.next())
        else:
            break
    return words


def _are_modifiers(words: list[Token]) -> bool:
    return all(word.quality or word.has("part") for word in words)


def _runs_on(cursor: Cursor, words: list[Token]) -> bool:
    """As in "put it in the box place it on the table"."""
    is_a_command = cursor.peek().verb and not cursor.peek().stem and cursor.peek(1).has("it", "them", "the", "a")
    return bool(is_a_command) and not _are_modifiers(words)


def _joins_modifiers(cursor: Cursor, words: list[Token]) -> bool:
    """As in "the big and red ball" and "the back, right corner"."""
    token, after, third = cursor.peek(), cursor.peek(1), cursor.peek(2)
    if token.has("comma", "and") and after.quality and all(word.quality for word in words) and not words[-1].noun:
        return _more_words(cursor, 2) or third.has("comma", "and", "one")
    return token.has("comma") and after.has("part") and third.has("part") and _are_modifiers(words)


def _is_a_word_of_it(cursor: Cursor, words: list[Token], determined: bool) -> bool:
    token = cursor.peek()
    if token.quality and not (token.noun or all(word.quality for word in words) or _more_words(cursor, 1)):
        return False  # the quality is said of the noun: "leave the fridge open"
    is_a_part = token.has("part") and cursor.peek(1).has("of", "part")  # "top of"
    if _is_open(token, cursor.language) or (
        _are_modifiers(words) and (is_a_part or (determined and _is_modifier(cursor)))
    ):
        return True
    return bool(words) and _belongs_all_the_same(cursor, words)


def _belongs_all_the_same(cursor: Cursor, words: list[Token]) -> bool:
    """Words that are mostly something else: "a cold chopped carrot", "room 2"."""
    token = cursor.peek()
    if token.number is not None:
        is_a_label = f"{words[-1].text} {token.number}" in cursor.compounds
        return is_a_label or not (token.has("one") or _more_words(cursor, 1))
    participle = token.text.endswith("ed") and not token.has("is") and _more_words(cursor, 1)
    return participle and all(word.quality for word in words)


def _is_open(token: Token, language: str) -> bool:
    """Whether a token can be a noun or an adjective."""
    if token.prep or token.marks - _OPEN_MARKS or token.number is not None:
        return False
    if token.noun or token.quality:
        return True
    if token.has("hand") or (token.verb and (language != "en" or " " in token.text)):
        return False
    if senses(token.text):
        return True
    parts = parts_of_speech(token.text)
    return not parts or token.has("part", "portion") or (bool(parts & {"n", "a"}) and not _is_action(token))


def _is_action(token: Token) -> bool:
    return bool(token.verb) and not token.has("slice", "tower")


def _is_modifier(cursor: Cursor) -> bool:
    """After a determiner, a word that is mostly something else may still be an adjective: "the left drawer"."""
    token = cursor.peek()
    if token.has("tower", "slice", "portion"):
        return True
    usable = (
        token.quality or token.ordinal or token.verb or token.has("part", "last", "then", "height", "base", "summit")
    )
    return bool(usable) and (
        _more_words(cursor, 1) or cursor.peek(1).has("one", "thing", "of", "part") or bool(token.verb)
    )


def _more_words(cursor: Cursor, ahead: int) -> bool:
    return _is_open(cursor.peek(ahead), cursor.language)


def _set_words(cursor: Cursor, noun: Noun, words: list[Token]) -> None:
    rolls = words[-1].has("portion") and _is_plural(words[-1].text)
    while len(words) > 1 and _is_only_a_part(cursor, words):
        words = words[:-1]
    for index, token in enumerate(words):
        if token.has("slice") and len(words) > 1:
            noun.qualities.append("sliced")
        else:
            _add_word(cursor, noun, words[index:])
    head = words[-1]
    noun.plural = rolls or head.has("plural") or (_is_plural(head.text) and head.noun != "person")
    noun.name = head.text if head.has("name") and len(words) == 1 else ""
    noun.stated += head.postures
    if head.clothes:
        noun.links.append(DescriptionPart("wearing", _garment(head.clothes)))
    _note_missing_head(noun, words)


def _add_word(cursor: Cursor, noun: Noun, rest: list[Token]) -> None:
    """The first of the `rest` is a quality, or a part of the name."""
    token, last = rest[0], len(rest) == 1
    if token.quality and not (token.noun and (last or _is_compound(cursor, rest))):
        if _is_compound(cursor, rest) or (last and _names_a_category(cursor, token)):
            noun.words.append(token.text)
        else:
            noun.qualities.append(token.quality)
    elif token.verb in _TREATED and not last and not _is_part_of_a_name(cursor, rest):
        noun.qualities.append(_TREATED[token.verb])  # "a chill pot" has only lost its ending
    else:
        noun.words += (token.noun or (token.text if token.number is None else str(token.number))).split()


def _garment(words: tuple[str, ...]) -> Noun:
    colours = [meaning for meaning in lexicon().colours if words[0] in lexicon().qualities[meaning]]
    return Noun(-1, " ".join(words), list(words[len(colours) :]) or ["clothing"], colours)


def _note_missing_head(noun: Noun, words: list[Token]) -> None:
    """Neither "the red" nor "a slice" says of what."""
    is_sliced = any(word.has("slice") for word in words)
    if not noun.words or (is_sliced and len(words) == 1):
        noun.words, noun.pronoun = [], "one"
        noun.qualities += ["sliced"] if is_sliced else []


def _is_only_a_part(cursor: Cursor, words: list[Token]) -> bool:
    """Whether the last word adds nothing: "the toilet tank", "a lettuce head"."""
    if words[-1].has("portion"):
        named = any(" ".join(word.text for word in words[start:-1]) in cursor.compounds for start in (-3, -2))
        return named and not _is_compound(cursor, words[-2:])
    return words[-1].has("part") and not _is_compound(cursor, words[-2:]) and not all(w.quality for w in words[:-1])


def _names_a_category(cursor: Cursor, token: Token) -> bool:
    return token.text in cursor.compounds and not cursor.peek().has("one")


def _is_compound(cursor: Cursor, words: list[Token]) -> bool:
    text = " ".join(word.text for word in words)
    if len(words) < 2:
        return False
    return text in cursor.compounds or (bool(senses(text)) and (not words[0].quality or bool(words[0].noun)))


def _is_part_of_a_name(cursor: Cursor, words: list[Token]) -> bool:
    """As "wash" is in "wash rag", "baking" in "baking pan" and "microwave" in "microwave table"."""
    first, pair = words[0], " ".join(word.text for word in words[:2])
    is_thing = first.stem or first.text in cursor.compounds or is_a(first.text, "appliance")
    return bool(is_thing or senses(pair)) or not lexicon().alike.keys().isdisjoint([pair, *singulars(pair)])


def _is_plural(word: str) -> bool:
    plural = word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 2
    return plural and word not in lexicon().single_plurals


def _of(cursor: Cursor, outer: Noun, words: list[Token]) -> Noun | None:
    """Phrases such as "a slice of bread", "the edge of the table" and "a can of coke" are all about the second noun."""
    inner, head = read_noun(cursor), words[-1]
    if inner is None:
        return None
    _set_words(cursor, outer, words)
    inner.position, inner.said = outer.position, cursor.text(outer.position)
    if head.has("tower"):
        outer.links.append(DescriptionPart("of", inner))
        outer.said = inner.said
        return outer
    if head.has("contents"):
        return Noun(
            outer.position,
            inner.said,
            pronoun="everything",
            links=[DescriptionPart("from", replace(inner, position=-3))],
        )
    if (inner.determiner == "the" or (inner.determiner and head.has("part"))) and not head.has("slice", "portion"):
        return inner if head.has("part") or not outer.words else _within(outer, inner)
    if _is_a_dish_of(cursor, outer, inner):
        return replace(outer, said=inner.said, links=[DescriptionPart("has", replace(inner, position=-3))])
    if (head.text == "half" and inner.plural) or inner.other:  # "a plate of another colour"
        raise NotUnderstoodError(inner.said)
    return _measured(outer, head, inner)


def _measured(outer: Noun, head: Token, inner: Noun) -> Noun:
    """In "two big cans of coke" the first noun says how many there are, and what they are like."""
    whole = head.text.startswith("piece") and " ".join(inner.words) in lexicon().collectives  # "a piece of fruit"
    inner.qualities += [q for q in outer.qualities if q not in inner.qualities and not (whole and q == "sliced")]
    is_one = " ".join(inner.words) in lexicon().single_plurals  # "a pair of scissors"
    count = 2 * (outer.count or 1) if head.has("pair") and not is_one else outer.count
    inner.determiner, inner.count, inner.plural = outer.determiner, count, outer.plural
    inner.other, inner.varied = outer.other, outer.varied or head.has("varied")
    if outer.words and not head.has("part", "portion", "slice"):
        inner.package = outer.words[-1]
    return inner


def _is_a_dish_of(cursor: Cursor, outer: Noun, inner: Noun) -> bool:
    """In "the bowl of apples" the bowl is meant, where the scene has one. In "a cup of tea" the tea is."""
    dish, load = " ".join(outer.words), " ".join(inner.words)
    is_dish = dish in cursor.compounds and dish in lexicon().dishes and dish not in lexicon().packages
    return is_dish and (inner.plural or load in lexicon().collectives)


def _within(outer: Noun, inner: Noun) -> Noun:
    """For "the top shelf of the cabinet": the shelf if the scene has one, otherwise the cabinet."""
    return replace(outer, said=inner.said, links=[*outer.links, DescriptionPart("of", inner)])


def _read_headless(cursor: Cursor, noun: Noun) -> None:
    """As in "the red one" and "something cold"."""
    token = cursor.next()
    kind = token.which(*_HEADLESS)
    noun.pronoun = kind if not noun.words else ""
    noun.plural = _is_plural(token.text) or token.text in lexicon().collectives or token.has("plural")
    noun.other |= token.has("other") or cursor.take("other")
    while kind != "one" and (cursor.peek().quality or (cursor.peek().has("not") and cursor.peek(1).quality)):
        (noun.lacking if cursor.take("not") else noun.qualities).append(cursor.next().quality)


def _read_pronoun(cursor: Cursor, noun: Noun) -> bool:
    """A determiner may stand for one: "take two", "bring that"."""
    before = cursor.peek(-1) if cursor.at > noun.position else END
    if cursor.peek().has(*_PRONOUNS):
        noun.pronoun = cursor.next().which(*_PRONOUNS)
        if noun.pronoun == "them" and not cursor.noun_ahead():
            cursor.take("all")
    elif before.has("it", "them"):
        noun.pronoun, noun.count = before.which("it", "them"), None
    elif noun.count is not None or noun.other or noun.determiner in ("all", "each") or before.has("some"):
        noun.pronoun = "one"
    return bool(noun.pronoun)
