"""Text to tokens. A token carries what its words can mean, so that one parser serves every language."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from planbridge_planner.language.parsing import people
from planbridge_planner.task.descriptions import Word
from planbridge_planner.words import english
from planbridge_planner.words.lexicon import lexicon, user_files
from planbridge_planner.words.names import chinese_name_at, is_russian_name
from planbridge_scene.taxonomy import is_a, name_of, senses, single_nouns, singulars

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_HAN}]+\.n\.\d+(?:_\d+)?|[{_HAN}]|[^\W{_HAN}]+(?:'[a-z]+)?|[.,;:!?&。、]")
_PUNCTUATION = {",": "comma", "、": "and", ":": "comma", "?": "question", **dict.fromkeys(".;!。", "period")}
_SECTIONS = {
    "verbs": "verb",
    "prepositions": "prep",
    "qualities": "quality",
    "needs": "need",
    "purposes": "use",
    "nouns": "noun",
}
_LONGEST_PHRASE = 9
_LONGEST_INFLECTED = 3
# A Russian stem may lose a vowel or gain one: "подарок" and "подарка", "папка" and "папок".
_FLEETING = ((r"(?<=\w{3})[ое]([кц])$", r"\1"), (r"(?<=[жчш])к$", "ек"), (r"(?<=[бвдзлмнпрст])к$", "ок"), ("йк$", "ек"))


@dataclass(frozen=True)
class Token(Word):
    """A word or a fixed phrase. `noun` is its English noun where the lexicon gives one; `marks` are its grammar."""

    verb: str = ""
    prep: str = ""
    quality: str = ""
    need: str = ""
    use: str = ""
    noun: str = ""
    senses: tuple[str, ...] = ()  # every noun that it can be, the likeliest first
    is_room: bool = False
    is_several: bool = False  # it has no plural, and some room has more than one
    marks: frozenset[str] = frozenset()
    number: int | None = None
    ordinal: int | None = None
    postures: tuple[str, ...] = ()  # of a person
    clothes: tuple[str, ...] = ()
    index: int = 0  # of the errand or the modifier that it stands for

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def which(self, *marks: str) -> str:
        """The first of these marks that it has, if any."""
        return next((mark for mark in marks if mark in self.marks), "")

    @property
    def word(self) -> str:
        """The token as a word in an English noun phrase."""
        return self.noun or self.quality or self.text


def marked(mark: str) -> Token:
    """A token for a function word that was not said, such as an implied "then"."""
    return Token("", marks=frozenset({mark}))


def language_of(text: str, otherwise: str) -> str:
    """The first of "zh", "ru" and "en" whose script the text has, or else `otherwise`."""
    if re.search(f"[{_HAN}]", text):
        return "zh"
    if re.search("[а-яА-Я]", text):
        return "ru"
    return "en" if re.search("[a-zA-Z]", text) else otherwise


def tokenize(text: str, language: str, names: Collection[str] = (), labels: Collection[str] = ()) -> list[Token]:
    """`names` are the scene's things, which may be named outright. Mistakes are mended towards its `labels`."""
    words = [part for word in _words(text, language) for part in ([word] if word in names else _parts(word))]
    proper = _proper_names(text)
    words, persons = people.gathered(words, language)
    if language == "en":
        words = [
            word if word in names or word in proper else _spelled(before, word, after, labels)
            for before, word, after in zip([".", *words], words, [*words[1:], "."], strict=False)
        ]
    tokens: list[Token] = []
    start = 0
    while start < len(words):
        token, length = _first_token(words[start : start + _LONGEST_PHRASE + 1], language, proper, labels)
        if token.text.startswith(people.MARK):
            tokens += _person(*persons[int(token.text[1:])], language)
        elif token.text in proper and not (token.marks or token.prep or token.number is not None or token.noun):
            tokens.append(replace(token, marks=frozenset({"name"})))
        else:
            tokens.append(token)
        start += length
    return tokens


def _first_token(words: list[str], language: str, proper: set[str], labels: Collection[str]) -> tuple[Token, int]:
    token, length = _longest_phrase(words[:_LONGEST_PHRASE], language)
    if token.prep and length > 2 and " ".join(words[length - 1 : length + 1]) in map(name_of, labels):
        token, length = _longest_phrase(words[: length - 1], language)  # "on the top shelf"
    if name := _name_at(words[:_LONGEST_PHRASE], token, proper, language):
        return Token(name, marks=frozenset({"name"})), len(name) if language == "zh" else 1
    return token, length


def phrasal_verb(verb: Word, particle: Token, language: str) -> str:
    """What a verb means with a particle that stands apart from it: "turn the lamp on"."""
    return _phrases(language).get((verb.stem or verb.text, particle.text), Token("")).verb


def is_all_titled(text: str) -> bool:
    """Whether capitals say nothing, since Every Word Has One."""
    return text.istitle() and len(text.split()) > 2


def _proper_names(text: str) -> set[str]:
    """Capitalised words in the middle of a sentence, with no article."""
    found = re.findall(r"(?<![.!?:] )\b(?!(?:the|an?|some|my)\b)\w+,? (?=([A-ZА-Я][a-zа-яё]+)\b)", f"x{text}")
    return set() if is_all_titled(text) else {name.lower() for name in found}


def _name_at(words: list[str], token: Token, proper: set[str], language: str) -> str:
    """A name goes before a word that only looks like it: "Свете" is no light, and 小明 nothing small."""
    if language == "zh":
        name = chinese_name_at("".join(words))
        return name if len(name) > len(token.text) else ""
    is_free = words[0] in proper or token == Token(token.text)
    return words[0] if language == "ru" and is_free and is_russian_name(words[0]) else ""


def _person(said: str, head: str, postures: people.Traits, clothes: people.Traits, language: str) -> list[Token]:
    kind = people.kind_of(head, language)
    marks = frozenset({"plural"} if kind in ("people", "all") else ())
    person = Token(said, noun="person", marks=marks, postures=postures, clothes=clothes)
    return [person] if kind in ("person", "people") else [marked(kind), person]


def _words(text: str, language: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace("ё", "е")
    text = re.sub(r"\s[-–—]+\s|[–—]", ", ", text.replace(" 's", "'s").replace(" n't", "n't"))
    text = re.sub(r"(?<=\w) *\r?\n", ". ", text)  # steps on separate lines
    text = re.sub(r",\s*(?=(как|чтобы|где)\b)", " ", text)  # Russian has commas inside "после того, как"
    text = re.sub(r"(^|\s)\d[.)](?=\s)", ". ", text) if re.search(r"(^|:)\s*1[.)]\s", text) else text  # a list
    text = re.sub(r"\b(i|we|you) please\b(?= \w)", r"\1", text)  # it would break "could I have" apart
    text = re.sub(r"\b([a-z]+s) (?:\(x?(\d+)\)|x ?(\d+)\b)", r"\2\3 \1", text)  # "plates (2)"
    text = re.sub(r"\bno[ -]one\b", "nobody", text)
    text = re.sub(r"\b(in|on|to|from|of) it's\b", r"\1 its", text)
    text = re.sub(r"(?<=\w)'s (?=(?:open|closed|shut|on|off|in|at|by|not|still|empty|running|under)\b)", " is ", text)
    text = re.sub(r"\b(take|carry)-(out|away)\b", r"\1\2", text)  # so hyphenated it describes a thing, and is no verb
    spellings = _spellings(language)
    return [part for word in _WORD.findall(text) for part in spellings.get(word, word).split()]


def _parts(word: str) -> list[str]:
    return re.sub(r"\.n\.\d+|'s$", "", word).replace("_", " ").split()


def _spelled(before: str, word: str, after: str, labels: Collection[str]) -> str:
    if word in _vocabulary() or not word.isalpha() or senses(word):
        return word
    following, parts = _phrases("en").get((after,), Token("")), english.parts_of_speech(word)
    stands_for_a_noun = before in ("the", "a") and (following.prep or following.marks or after in _PUNCTUATION)
    if parts and ("n" in parts or not stands_for_a_noun):
        return word  # only a word that cannot be the noun that it stands for is mended: "the bred"
    scene_words = {part for label in labels for part in name_of(label).split()}
    if word in scene_words or parts:
        return english.respell(word, scene_words) or word
    return _mended(word, _openers(before, following), scene_words, labels)


def _openers(before: str, following: Token) -> list[str]:
    """The words that are to be expected where a clause begins."""
    if before not in (*_PUNCTUATION, "then", "please"):
        return []
    return ["please"] if following.verb else [it.split()[0] for phrases in lexicon().verbs.values() for it in phrases]


def _mended(word: str, openers: list[str], scene_words: set[str], labels: Collection[str]) -> str:
    present = [noun for noun in english.near(word, single_nouns()) if any(is_a(label, noun) for label in labels)]
    plurals = [f"{noun}s" for noun in scene_words] if word.endswith("s") else []
    return english.respell(word, openers, plurals, scene_words, present, _vocabulary()) or word


def _longest_phrase(words: list[str], language: str) -> tuple[Token, int]:
    word = words[0]
    stems = english.verb_stems(word) if language == "en" else []
    for length in range(len(words), 0, -1):
        phrase = words[:length]
        token = _in_english(phrase, stems) if language == "en" else _phrases(language).get(tuple(phrase))
        if token := token or (_inflected(phrase, language) if length > 1 else None):
            return token, length
    if word in _PUNCTUATION:
        return Token(word, marks=frozenset({_PUNCTUATION[word]})), 1
    if word.isdecimal():
        return Token(word, number=int(word[:9])), 1
    return _inflected([word], language) or Token(word, stem=stems[0] if stems else ""), 1


def _in_english(words: list[str], stems: list[str]) -> Token | None:
    """The phrase as the lexicon has it, or as a plural, or with its first word inflected from one of `stems`."""
    phrases = _phrases("en")
    token = phrases.get(tuple(words))
    for singular in () if token else singulars(words[-1]):
        if noun := phrases.get((*words[:-1], singular), Token("")).noun:
            token = Token(" ".join(words), noun=noun)
    for stem in stems:
        plain = phrases.get((stem, *words[1:]))
        if plain and (plain.verb or plain.need or plain.use) and not (token and token.verb):
            token = token or Token(" ".join(words))
            token = replace(token, verb=plain.verb, need=token.need or plain.need, use=plain.use, stem=plain.text)
    return token


def _inflected(words: list[str], language: str) -> Token | None:
    """A noun, an adjective or an ordinal in another case or number than the lexicon's."""
    endings = lexicon(language).endings
    if not endings or len(words) > _LONGEST_INFLECTED:
        return None
    for chosen in itertools.product(*([*filter(word.endswith, endings["any"]), ""] for word in words)):
        if token := _stems(language).get(tuple(map(str.removesuffix, words, chosen))):
            marks = {mark for mark, telling in endings.items() if chosen[0] in telling and mark != "any"}
            return replace(token, text=" ".join(words), marks=token.marks | marks)
    return None


@cache
def _stems(language: str) -> dict[tuple[str, ...], Token]:
    endings = sorted(lexicon(language).endings["any"], key=len, reverse=True)
    stems: dict[tuple[str, ...], Token] = {}
    fleeting: dict[tuple[str, ...], Token] = {}
    for words, token in _phrases(language).items():
        if token.noun or token.quality or token.ordinal or (token.postures and not token.marks):
            is_noun = token.noun and not token.quality
            stem = [_stem(word, endings, bool(is_noun and word is words[-1])) for word in words]
            stems.setdefault(tuple(stem), token)
            for vowel, other in _FLEETING if is_noun else ():
                fleeting.setdefault((*stem[:-1], re.sub(vowel, other, stem[-1])), token)
    return fleeting | stems


def _stem(word: str, endings: list[str], is_noun: bool) -> str:
    """Some nouns are declined as adjectives are: "мастерская"."""
    fitting = (it for it in endings if not is_noun or len(it) == 1 or it in ("ая", "яя"))
    return word.removesuffix(next((it for it in fitting if word.endswith(it) and len(word) > len(it) + 1), ""))


@cache
def _phrases(language: str) -> dict[tuple[str, ...], Token]:
    words = lexicon(language)
    fields: dict[str, dict[str, Any]] = {}
    for section, field in _SECTIONS.items():
        for meaning, phrases in getattr(words, section).items():
            for phrase in phrases:
                fields.setdefault(phrase, {})[field] = meaning
    for phrase, more in _foreign_fields(language) if language != "en" else ():
        fields.setdefault(phrase, {}).update(more)
    for kind in (kind for kind in words.kinds if " " in kind):  # "light items" are not to be lit
        fields.setdefault(kind, {}).setdefault("noun", kind)
    for field, table in (("number", words.numbers), ("ordinal", words.ordinals)):
        for number, phrases in table.items():
            for phrase in phrases:
                fields.setdefault(phrase, {})[field] = int(number)
    for mark, phrases in words.grammar.items():
        for phrase in phrases:
            entry = fields.setdefault(phrase, {})
            entry["marks"] = entry.get("marks", frozenset()) | {mark}
    return {tuple(_words(phrase, language)): Token(phrase, **entry) for phrase, entry in fields.items()}


def _foreign_fields(language: str) -> Iterator[tuple[str, dict[str, Any]]]:
    words = lexicon(language)
    yield from ((phrase, {"noun": nouns[0], "senses": nouns}) for phrase, nouns in _senses(language).items())
    yield from ((phrase, {"postures": (it,)}) for it, phrases in words.postures.items() for phrase in phrases)
    yield from ((phrase, {}) for phrases in words.collocations.values() for phrase in phrases)


def _senses(language: str) -> dict[str, tuple[str, ...]]:
    """The nouns that each word can be. What a user's file says of it goes first."""
    senses: dict[str, dict[str, None]] = {}
    for words in (*(it for it in reversed(user_files()) if it.language == language), lexicon(language)):
        for meanings, phrases in words.nouns.items():
            for phrase in phrases:
                senses.setdefault(phrase, {}).update(dict.fromkeys(re.split(", ?", meanings)))
    return {phrase: tuple(meanings) for phrase, meanings in senses.items()}


@cache
def _spellings(language: str) -> dict[str, str]:
    return {short: full for full, shorts in lexicon(language).spellings.items() for short in shorts}


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for phrase in _phrases("en") for word in phrase)
