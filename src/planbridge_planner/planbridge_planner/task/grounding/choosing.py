"""From what a noun phrase could mean to what it does mean, or to the question that would settle it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from planbridge_planner.task.descriptions import NotUnderstoodError, Noun
from planbridge_planner.task.grounding.addresses import building_of
from planbridge_planner.task.grounding.candidates import Accept, called_just_so, candidates
from planbridge_planner.task.grounding.conversation import MAX_REMEMBERED
from planbridge_planner.task.grounding.coverage import caveat, look_everywhere, look_for, sources_of, survey_advice
from planbridge_planner.task.grounding.locating import addressed, at_hand
from planbridge_planner.task.grounding.meaning import MARKS, AbsentError, CannotError, DoubtError, MisfitError
from planbridge_planner.task.grounding.narrowing import Candidates, is_only_a_count
from planbridge_planner.task.grounding.people import person_called, without_the_speaker
from planbridge_planner.task.grounding.qualities import TREATMENTS, has_quality, stated, suitability
from planbridge_planner.task.grounding.referents import ANYTHING, is_person, is_room
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit, is_household_noun
from planbridge_planner.words.phrases import fragment, listed
from planbridge_scene.taxonomy import is_a, singulars

_MAX_OPTIONS = 6


def choose(
    turn: GroundingTurn,
    noun: Noun,
    accept: Accept | None = None,
    like: list[str] | None = None,
    better: Accept | None = None,
) -> list[str]:
    """Where any of several would do, one that is `better` is taken, then one that is liked, then the handiest."""
    if answer := [name for name in turn.answers.get(str(noun.position), ()) if name in turn.world.category]:
        return answer
    if noun.pronoun == "it" and turn.unseen_topic:
        noun, turn.unseen_topic = turn.unseen_topic, None
    found = candidates(turn, noun, accept, like)
    if noun.name and noun.words == ["person"]:
        return [person_called(turn, noun)]
    _look_first(turn, noun, found)
    _check_presence(turn, noun, found, bool(like or turn.mentions))
    _check_fit(turn, noun, found)
    names = _likeliest(turn, noun, found, _available(turn, noun, found))
    count = _count(noun, found, len(names))
    if count is None:
        return _all_of(turn, noun, found, names)
    if count > len(names):
        raise absent(turn, noun, is_real=True, text=turn.say("too_few", wanted=count, found=turn.names.many(names)))
    names = _singled_out(turn, noun, found, names) if count == 1 else _lying_together(turn, noun, names, count)
    if len(names) > count and _takes_a_view(noun, found):
        raise which(turn, noun, names)
    names = _preferred(turn, names, count, better)
    if _is_ambiguous(turn, noun, found, names, count) or _is_of_unsure_kind(turn, noun, found, names, like):
        raise which(turn, noun, names)
    return _best(turn, noun, names, count, better)


def _likeliest(turn: GroundingTurn, noun: Noun, found: Candidates, names: list[str]) -> list[str]:
    """Those that have the very name, and of them those at hand."""
    if not (noun.plural or noun.determiner in ("all", "each")):
        names = called_just_so(turn, noun, names)
    if noun.words and (noun.determiner in ("the", "") or turn.steps) and not (noun.other or found.unconfirmed):
        names = near if len(near := at_hand(turn.world, names)) >= (noun.count or 1) else names
    return names


def _singled_out(turn: GroundingTurn, noun: Noun, found: Candidates, names: list[str]) -> list[str]:
    """The one that was just spoken of, or that is where the robot was sent."""
    if noun.other:
        return names
    was_told = found.unconfirmed and not turn.remarked.isdisjoint(names)  # what was said of which is not kept
    if noun.determiner in ("the", "") and not (noun.count or was_told):
        spoken_of = ([name for name in group if name in names] for group in turn.mentions[:2])
        names = next((group for group in spoken_of if len(group) == 1 and (turn.steps or differ(turn, names))), names)
    return (where_sent(turn, names) if noun.words else []) or names


def _lying_together(turn: GroundingTurn, noun: Noun, names: list[str], count: int) -> list[str]:
    """As "the two apples" are."""
    if noun.determiner != "the":
        return names
    together = [spot for spot, number in Counter(map(turn.world.spot, names)).items() if number == count]
    return [name for name in names if turn.world.spot(name) in together] if len(together) == 1 else names


def _preferred(turn: GroundingTurn, names: list[str], count: int, better: Accept | None) -> list[str]:
    if better and len(preferred := list(filter(better, names))) >= count and not differ(turn, names):
        return preferred
    return names


def _is_ambiguous(turn: GroundingTurn, noun: Noun, found: Candidates, names: list[str], count: int) -> bool:
    """Whether certain ones are meant, and it matters which: "the mug" of two, "both mugs" of three."""
    is_one = (count == 1 or noun.pronoun in ANYTHING) and _is_definite(noun, found)
    is_open = is_one and len(things_meant(turn, turn.wishes.liked).intersection(names)) != 1
    return (is_open or (1 < count < len(names) and noun.determiner == "the")) and differ(turn, names)


def _is_of_unsure_kind(
    turn: GroundingTurn, noun: Noun, found: Candidates, names: list[str], like: list[str] | None
) -> bool:
    """ "A small table" is a certain one, although the scene does not say which."""
    particular = noun.words and ((_is_only_a_package(noun) and not like) or (found.unconfirmed and not found.confirmed))
    return bool(particular) and len({turn.world.category[name] for name in names}) > 1


def _best(turn: GroundingTurn, noun: Noun, names: list[str], count: int, better: Accept | None) -> list[str]:
    merits = _merits(turn, noun, names, better)
    names.sort(key=lambda name: (merits[name], turn.world.effort(name)))
    if noun.varied and len(each_kind := {turn.world.category[n]: n for n in reversed(names)}) >= count > 1:
        return [name for name in names if name in each_kind.values()][:count]
    if count:
        turn.equals.append((names[:count], [name for name in names if merits[name] <= merits[names[count - 1]]]))
    return names[:count]


def _merits(turn: GroundingTurn, noun: Noun, names: list[str], better: Accept | None) -> dict[str, tuple[int, ...]]:
    """The least is the best."""
    liked, disliked = things_meant(turn, turn.wishes.liked), things_meant(turn, turn.wishes.disliked)
    traits = (lexicon().traits[quality] for quality in noun.qualities if quality in lexicon().traits)
    kinds = lexicon().uses.get(noun.use or " ".join(noun.words)) or next(traits, [])

    def merit(name: str) -> tuple[int, ...]:
        rank = suitability(turn.world, name, kinds) or 0
        is_unfit = bool(noun.use) and any(has_quality(turn.world, name, it) for it in ("dirty", "spoiled"))
        return bool(better and not better(name)), name in disliked, name not in liked, is_unfit, rank

    return {name: merit(name) for name in names}


def choose_addresses(turn: GroundingTurn, noun: Noun) -> list[str]:
    """A building is reached at the place that has its name, or else in its first room."""
    world, meant = turn.world, addressed(turn.world, noun)
    if answer := turn.answers.get(str(noun.position)):
        return list(answer)
    places = meant.rooms
    if meant.whole:
        first = {building_of(room) or room: room for room in reversed(places)}
        places = sorted(building if building in world.category else room for building, room in first.items())
    if not places:
        raise absent(turn, noun)
    if noun.determiner in ("all", "each"):
        return places
    places = at_hand(world, places)
    if len(places) > 1 and noun.determiner != "a":
        raise which(turn, noun, places)
    return places[:1]


def things_meant(turn: GroundingTurn, nouns: list[Noun]) -> set[str]:
    """Every thing that these nouns name exactly or by its kind. Nothing is asked."""
    found = (candidates(turn, replace(noun, plural=True)) for noun in nouns)
    return {name for one in found if one.fit <= Fit.KIND for name in one.names}


def which(turn: GroundingTurn, noun: Noun, names: list[str]) -> DoubtError:
    """The question "which one?", to be raised. It lists the options if they are few and can be told apart."""
    if len(names) > _MAX_OPTIONS and turn.world.addresses:
        examples = listed(turn.names.apart(names[:2], placed=True), turn.language, "or")
        text = turn.say("which_address", count=len(names), options=examples)
        return DoubtError(text, str(noun.position), names if len(names) <= MAX_REMEMBERED else ())
    if len(names) > _MAX_OPTIONS:
        return DoubtError(turn.say("which_of_many", count=len(names)), str(noun.position))
    if len(set(turn.names.apart(names))) < len(names):
        return DoubtError(turn.say("which_of_the_same", things=turn.names.many(names)), str(noun.position), names)
    key = "which_person" if noun.pronoun == "me" else "which"
    options = listed(turn.names.apart(names), turn.language, "or")
    return DoubtError(turn.say(key, options=options), str(noun.position), names)


def absent(turn: GroundingTurn, noun: Noun, *, is_real: bool = False, text: str = "") -> CannotError:
    """Has the robot search first, unless the thing is of no kind that a home has."""
    if noun.pronoun in ("me", "here"):
        look_for(turn, Noun(-1, words=["person"]))
        return turn.refuse("no_person")
    is_brand = bool(noun.words) and not parts_of_speech(noun.words[-1])
    is_real = is_real or bool(noun.pronoun) or is_household_noun(noun.words)
    if not is_room(turn, noun) and (is_real or is_brand or sources_of(turn, noun) or turn.sent):
        look_for(turn, noun, only_where_said=is_person(turn, noun) or not (is_real or is_brand))
    words = text or turn.say("absent", thing=_quoted(turn, noun)), caveat(turn), survey_advice(turn)
    return AbsentError(" ".join(filter(None, words)))


def _quoted(turn: GroundingTurn, noun: Noun) -> str:
    return fragment("quoted", turn.language, words=noun.said)


def _look_first(turn: GroundingTurn, noun: Noun, found: Candidates) -> None:
    """All of a kind, the biggest, and one at the place where the robot was sent cannot be told from what is known."""
    world = turn.world
    if noun.pronoun in ("me", "here", "it", "them", "there") or noun.variable or noun.names:
        return
    _drop_the_speaker(turn, noun, found)
    if noun.words and found.names and all(map(world.is_furniture, found.names)):
        return  # furniture is known beforehand
    if found.compared or _count(noun, found, len(found.names)) is None:
        if noun.words or noun.links or found.compared:
            look_everywhere(turn, noun)
    elif turn.sent and not _is_located(noun) and not where_sent(turn, found.names):
        look_for(turn, noun, only_where_said=True)


def _drop_the_speaker(turn: GroundingTurn, noun: Noun, found: Candidates) -> None:
    if found.names and found.names[0] in turn.world.people:
        others = without_the_speaker(turn, found.names)
        found.names = others if others or is_a(noun.words[-1] if noun.words else "", "person") else found.names


def _check_presence(turn: GroundingTurn, noun: Noun, found: Candidates, kin: bool) -> None:
    bare = noun.pronoun == "one" and not (kin or noun.qualities or _is_located(noun))  # "another", of what?
    if bare or (not found.names and noun.pronoun in ("it", "them", "there") and not found.ruled_out):
        raise MisfitError(turn.say("what", words=noun.said or noun.pronoun), str(noun.position))
    if not found.names and found.untold:
        raise absent(turn, noun, text=turn.say("cannot_tell_who", thing=_quoted(turn, noun)))
    if not found.names and (not found.ruled_out or is_person(turn, noun)):
        raise absent(turn, noun)


def _check_fit(turn: GroundingTurn, noun: Noun, found: Candidates) -> None:
    if not found.names or (found.fit == Fit.ALIKE and not turn.world.is_fixed(found.names[0])):
        look_for(turn, noun, only_where_said=True)  # the very thing may be there
    if not found.names or found.strange:
        names = (found.names or found.ruled_out)[:_MAX_OPTIONS]
        options = listed([*dict.fromkeys(turn.names.apart(names, placed=bool(noun.links)))], turn.language, "or")
        raise MisfitError(turn.say("confirm", thing=_quoted(turn, noun), options=options), str(noun.position), names)
    if found.fit == Fit.ALIKE or found.inferred:
        turn.remark("taken_as", words=noun.said, thing=turn.names.one(found.names[0]))


def _available(turn: GroundingTurn, noun: Noun, found: Candidates) -> list[str]:
    """Without what was to be left alone, and for "another", without what was just spoken of."""
    names = found.names
    if noun.other:
        recent = {name for group in turn.mentions[:4] for name in group}
        names = [name for name in names if name not in recent] or (names if noun.determiner == "a" else [])
    if noun.pronoun in ("it", "them"):
        return names
    free = [name for name in names if name not in turn.spared and name not in turn.forbidden]
    if not names:
        raise absent(turn, noun)
    left_out = [name for name in names if name in turn.forbidden and name not in turn.spared]
    if free and left_out and (noun.plural or noun.determiner in ("all", "each") or noun.pronoun == "everything"):
        turn.remark("left_out", thing=turn.names.many(left_out))
    return free or names


def where_sent(turn: GroundingTurn, names: list[str]) -> list[str]:
    """After "go to the desk", "the mug" is the one that is there."""
    world, sent = turn.world, turn.sent
    if sent is None:
        return []
    if names and names[0] in world.people and sent in world.category:
        names = [name for name in names if world.room(name) == world.room(sent)]
        return [name for name in names if name == sent or world.is_beside(name, sent)] or names
    return [name for name in names if sent in (name, world.room(name), *(it for _, it in world.carriers(name)))]


def _count(noun: Noun, found: Candidates, available: int) -> int | None:
    """How many are meant. None is all of them."""
    if back := next((it.noun.count for it in noun.links if it.prep == "except" and is_only_a_count(it.noun)), 0):
        return max(available - back, 0)
    if noun.determiner == "none" or noun.count == 0:
        raise NotUnderstoodError(noun.said)
    if noun.said in ("him", "her"):
        return 1
    return _implied_count(noun, found, available) if noun.count is None else noun.count


def _implied_count(noun: Noun, found: Candidates, available: int) -> int | None:
    if noun.determiner in ("all", "each") or noun.pronoun in ("it", "them", "everything"):
        return None
    collective = bool(noun.words) and noun.words[-1] in lexicon().collectives and found.fit == Fit.KIND
    if noun.determiner == "a" or noun.alternatives:
        return min(available, 2) if noun.plural and not noun.alternatives else 1
    return None if noun.plural or (collective and noun.determiner == "the") else 1


def _all_of(turn: GroundingTurn, noun: Noun, found: Candidates, names: list[str]) -> list[str]:
    world = turn.world
    if noun.pronoun in ("it", "them"):
        return names
    if 0 < len(turn.remarked.intersection(names)) < len(names):
        raise which(turn, noun, names)
    if noun.pronoun in ANYTHING:
        names = _everything(turn, noun, found, names)
    elif found.fit == Fit.ALIKE and len(names) > 2 and noun.determiner not in ("all", "each"):
        raise which(turn, noun, names)  # a guess at the word is too little for sweeping them all up
    elif found.unconfirmed and (len({world.category[name] for name in names}) > 1 or _takes_a_view(noun, found)):
        raise which(turn, noun, names)
    turn.exhaustive |= bool(noun.words) and not all(map(world.is_fixed, names))
    return names


def _everything(turn: GroundingTurn, noun: Noun, found: Candidates, names: list[str]) -> list[str]:
    world, is_bounded = turn.world, _is_located(noun) or found.confirmed
    if not is_bounded and len({world.room(name) for name in names if not world.can(name, "toggled_on")}) > 1:
        raise DoubtError(turn.say("what", words=noun.said), str(noun.position))
    within = {("inside", name) for name in names}  # what lies in a bowl travels with it
    return [name for name in names if world.support.get(name) not in within]


def _takes_a_view(noun: Noun, found: Candidates) -> bool:
    """Whether it picks by what the scene does not tell: "the left mug", "the rotten apples"."""
    said = noun.words[:-1] + noun.stated + (noun.qualities if found.unconfirmed else [])
    return not set(lexicon().viewpoints).isdisjoint(said)


def _is_located(noun: Noun) -> bool:
    return any(link.prep not in ("except", "without") for link in noun.links)


def _is_only_a_package(noun: Noun) -> bool:
    """To ask for "a bottle" does not say of what, and soap will not do for wine."""
    return not {noun.words[-1], *singulars(noun.words[-1])}.isdisjoint(lexicon().packages)


def _is_definite(noun: Noun, found: Candidates) -> bool:
    """Whether one certain thing is meant, so that the robot may not simply pick."""
    if noun.pronoun in ANYTHING:
        return not found.confirmed or noun.determiner == "the"
    any_other = noun.other and noun.determiner != "the"
    return not (noun.determiner == "a" or noun.count or any_other or noun.alternatives or noun.use) and not (
        noun.determiner == "" and found.confirmed and noun.pronoun != "one"
    )


def differ(turn: GroundingTurn, names: list[str]) -> bool:
    """Whether it could matter which is taken. One apple is as good as another, but a book in another room is not."""
    world = turn.world
    if len(names) > 1 and names[0] in world.people:
        return True
    passing = {"open", "toggled_on", *MARKS, *TREATMENTS}

    def look(name: str) -> tuple[object, ...]:
        qualities = frozenset(state for state, true in stated(world, name).items() if true and state not in passing)
        room = None if world.is_a(name, "food") else world.room(name)
        return world.category[name], qualities, room

    first = look(names[0])
    return any(look(name) != first for name in names)
