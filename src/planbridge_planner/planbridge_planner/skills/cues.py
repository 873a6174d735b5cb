"""Tell a skill's role from the words of its name and description."""

from __future__ import annotations

import re


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Besides the planner's own roles there are families, which further words or a parameter narrow down.
_VERBS = {
    "navigate": "navigate navigation nav go goto drive walk approach travel head moveto proceed roll locomote goes "
    "visit park dock 导航 前往 移动到 走到 走向 走近 靠近 подой подъех ехать идти доех переместиться",
    "pick": "pick pickup grasp grab take grip lift seize fetch get collect hold acquire clasp retrieve "
    "snatch secure raise 抓 拿 拾 捡 夹取 взять возьм схват захват подн",
    "place": "place put set drop release deposit lay leave stack rest position putdown lower setdown slide tuck "
    "unload 放 полож постав помест",
    "place_inside": "insert stow store stash load enclose pack",
    "give": "give hand handover deliver pass offer serve present 递 交给 переда отда вручи",
    "push": "push nudge shove 推",
    "open": "open unseal unshut 打开 拉开 откр",
    "close": "close shut seal 关上 关闭 合上 закр",
    "switch": "toggle switch turn power flip",
    "toggle_on": "activate start enable energize energise poweron turnon switchon 开启 启动 打开电 включ",
    "toggle_off": "deactivate disable shutdown poweroff turnoff switchoff extinguish 关掉 关闭电 выключ отключ",
    "wash": "wash rinse clean scrub cleanse 清洗 洗 помы вымы",
    "heat": "heat warm reheat microwave cook 加热 нагр разогр подогр",
    "chill": "chill cool refrigerate 冷却 冷藏 охлад",
    "slice": "slice cut chop dice carve 切 нарез разрез порез",
    "look_at": "look inspect observe scan gaze examine 看 观察",
    "speak": "speak say talk tell announce tts utter voice speech 说 播报 сказ произнес",
    "move": "move transfer relocate carry bring transport 移动",
}
_ROLE_OF = {verb: role for role, verbs in _VERBS.items() for verb in verbs.split()}
# Chinese has no spaces, and Russian verbs are listed by their stems.
_FOREIGN = re.compile("|".join(sorted((verb for verb in _ROLE_OF if not verb.isascii()), key=len, reverse=True)))
_RELATIONS = {
    "place_next_to": r"\b(next ?to|next|beside|besides|near|alongside|adjacent|by|close to|side of|рядом|возле)\b|旁",
    "place_under": r"\b(under|underneath|below|beneath|под)\b|下面|下方|底下",
    "place_inside": r"\b(in|into|inside|within|в|внутрь)\b|里|放入|放进|内",
    "place_on": r"\b(on|onto|ontop|atop|upon|top|surface|на)\b|上",
}
# Phrases whose prepositions say nothing of where a thing ends up.
_ASIDES = re.compile(
    r"\b(with)?in (the |its |your |an? )?(robot s |arm s )?(reach|range|hand|gripper|grasp|front|view|place)\b"
    r"|\b(close|near) by\b|\bnearby\b|\bby (the )?(robot|gripper|arm|name|id)\b|\b(that|which) is .*"
    r"|手[上里]|\bв руке"
)
# In a name these say little unless the other words are plain ones: set_down and take_item, but set_colour.
_LOOSE_VERBS = _word_set(
    "get take set move release clean fetch hand pass start store slide tuck hold leave rest position serve present "
    "collect head roll load lower carry bring turn power flip enable disable scan drop lift push offer warm"
)
_PLAIN_WORDS = _word_set(
    "object objects obj item thing it the a an to up down over off on onto top of in into inside next beside near "
    "by close under beneath below away from at and held target base robot arm location place spot position surface "
    "pull container person user human food device appliance door lid drawer towards toward open shut closed go out"
)
_LEAD_IN = re.compile(
    r"^((use|uses|used|call|this|the|a|skill|function|action|tool|robot|s|to|will|can|make|makes|have|has|lets?(?! go)|"
    r"tells?(?= the robot)|commands?|instructs?|with|it|its|your|arm|base|mobile|and|\w+ly) )+"
)
_BODY = re.compile(r"\b(grippers?|fingers?|jaws?|claw|arm|joints?|head(?! (to|for|over))|torso|camera|wrist|eyes?)\b")
_QUERY = re.compile(r"^(is|has|can|check|query|list|count|detect|return|report|measure)s?\b|^gets? (the )?\w+ of\b")
_NOT_A_THING = re.compile(
    r"\b(photo|picture|image|snapshot|video|status|battery|time|weather|pose|volume|speed|timer|alarm|reminder|"
    r"temperature|note|map|mapping|recording|music|app|url|file|list|info|elevator|sleep|charging|call|mode)\b"
    r"|^get .*\b(position|location)\b"
)
# Names that begin like a skill of ours, and are none.
_FALSE_FRIENDS = re.compile(
    r"\b(colou?r|order|home|random|number|option)$|^give up$|^(move|go|drive|back) (away|back)\b"
)
# A description with a verb that is not known may still name its result.
_RESULTS = {
    "toggle_on": r"\b(switch|turn|power)\w* (\w+ ){0,2}on\b",
    "toggle_off": r"\b(switch|turn|power)\w* (\w+ ){0,2}off\b|^stops? (an? |the )?(appliance|device)",
    "open": r"^(pull|swing|slide|tug)s? .*\bopen$",
    "heat": r"^(makes? )?(\w+ ){0,3}(hot|warm)\b",
    "chill": r"^(makes? )?(\w+ ){0,3}(cold|cool)\b",
    "navigate": r"^(send|get|bring)s? (the robot to|within reach|close to|near)\b",
}
_HELD = re.compile(r"\b(held|holding|holds?|carried|carrying|in (the |its |your )?(hand|gripper))\b")
_TO_A_PERSON = re.compile(r"(?<!next )(?<!close )\b(to|into|for) (a |the )?(person|human|user)")
_NOT_PLACING = re.compile(
    r"\b(pour|throw|toss|spray|sprinkle|empty|stir|wipe|use|hit|dip|plug|fill|run|scoop|point)s?\b"
)
_FREE_HAND = re.compile(
    r"(hand|gripper|arm)s? (must|should|has to|have to|needs? to) be (empty|free)"
    r"|(empty|free) (hand|gripper|arm)|empty handed|(hand|gripper)s? (is |are )?(empty|free)"
    r"|\b(not|cannot|t) (be |while |when )?(hold|holding|carry|carrying)\b"
    r"|(holding|holds?) nothing|空手|手必须[为是]?空"
)


def words_of(text: str) -> str:
    """`pickUpObject`, `pick_up_object` and "Pick up object!" all give "pick up object"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", text).lower()))


def roles_of(name: str, description: str, things: int) -> list[str]:
    """The roles, such as "pick" or "place", that a skill's words suggest. `things` counts its parameters for things.

    "fetch" comes first for a skill that picks a thing up as well as placing it.
    """
    title = words_of(name)
    summary = _LEAD_IN.sub("", words_of(re.split(r"[.;]\s|[。；]", description)[0]))
    if _QUERY.search(title) or (_NOT_A_THING.search(title) and "navigate" not in _verbs(title)):
        return []
    if _FALSE_FRIENDS.search(title):
        return []
    by_name = _roles_in(title, _verbs(title), things) if _is_telling(title) else []
    by_summary = _roles_by_summary(summary, things)
    if things < 2 and not by_name and by_summary in ([], ["pick"]):
        results = (role for role, cue in _RESULTS.items() for words in (summary, title) if re.search(cue, words))
        by_summary = [*results][:1] or by_summary
    if by_summary in (["place"], ["fetch", "place"]) and not by_name and not re.search(r"\b(down|held)\b|放", summary):
        return []
    # A name is short and can mislead: release(item, person), store(item, shelf), shut_off(device).
    loose = not _LOOSE_VERBS.isdisjoint(title.split()) and by_summary not in (["place"], ["switch"])
    roles = by_summary if by_summary and (not by_name or loose or _narrows(by_summary, by_name, title)) else by_name
    if roles and roles[0].startswith("place") and things == 2 and _picks_up_too(summary):
        return ["fetch", *roles]
    return roles


def relations_in(words: str) -> list[str]:
    """The placing roles that the words name: the first alone, unless an "or" offers a choice."""
    words = _ASIDES.sub(" ", words)
    found = sorted((match.start(), role) for role, cue in _RELATIONS.items() if (match := re.search(cue, words)))
    roles = [role for _, role in found]
    return roles if re.search(r"\bor\b|或", words) else roles[:1]


def wants_free_hand(description: str) -> bool:
    """Whether a skill's description says that the hand must be empty."""
    return bool(_FREE_HAND.search(words_of(description)))


def hands_in(description: str) -> int:
    """2 if a skill's description speaks of two hands, arms or grippers, and else 1."""
    return 2 if re.search(r"\b(two|both|either|2) (hand|arm|gripper)s?\b|双手|双臂", words_of(description)) else 1


def _verbs(words: str) -> list[str]:
    roles = [_ROLE_OF[verb] for verb in _FOREIGN.findall(words)]
    for word in words.split():
        stems = [word, word.removesuffix("s"), word.removesuffix("es")]
        if word.endswith("ing"):
            stems += [word[:-3], word[:-3] + "e", word[:-4]]
        roles += [_ROLE_OF[stem] for stem in stems if stem in _ROLE_OF][:1]
    return roles


def _picks_up_too(words: str) -> bool:
    return bool(re.match(r"(\w+ ){0,2}?(pick|grasp|grab|take|lift)s? .*\b(and|then)\b", words)) and "held" not in words


def _is_telling(title: str) -> bool:
    words = title.split()
    if _BODY.search(title) and not {"pick", "place"} & set(_verbs(title)):  # open_gripper opens no door
        return False
    return (
        any(_verbs(word) for word in words if word not in _LOOSE_VERBS | _PLAIN_WORDS)
        or all(word in _LOOSE_VERBS | _PLAIN_WORDS or word.isdigit() for word in words)
        or bool({"open", "close", "shut", "place", "go"} & set(words[:1]))
    )


def _narrows(by_summary: list[str], by_name: list[str], title: str) -> bool:
    if by_name[-1].startswith("place"):
        return by_summary[-1].startswith(("place_", "give")) and not relations_in(title)
    return by_name[0] in ("open", "close", "switch") and by_summary[0].startswith("toggle")


def _roles_by_summary(summary: str, things: int) -> list[str]:
    """A description starts with its verb. Failing a known one, a held thing and a preposition tell of placing."""
    if _QUERY.search(summary) or _NOT_PLACING.match(summary):
        return []
    if re.match(r"(open|close)s? (the |its |your )?(gripper|fingers|hand|jaws|claw)", summary):
        return ["pick"] if things == 1 and re.match(r"close.* (around|on|to grasp|to grip)\b", summary) else []
    if re.match(r"(cut|kill)s? (the )?power\b", summary):
        return ["toggle_off"]
    verbs = ["place"] if summary.startswith(("let go", "lets go")) else _verbs(summary.partition(" ")[0])
    if verbs[:1] in ([], ["push"]) and things and _HELD.search(summary) and relations_in(summary):
        verbs = ["place"]
    return _roles_in(summary, verbs and [*verbs, *_verbs(summary)], things)


def _roles_in(words: str, verbs: list[str], things: int) -> list[str]:
    if not verbs:
        return []
    verb, said = verbs[0], words.split()
    if (verb == "place" or (things > 1 and verb in ("move", "pick"))) and _TO_A_PERSON.search(words):
        return ["give"]
    if verb == "place_inside" and relations_in(words) in (["place_under"], ["place_next_to"]):
        return relations_in(words)
    if verb == "pick" and things == 2 and "place" in verbs:
        return ["fetch", *(relations_in(words) or ["place"])]
    if verb == "move":
        held = _HELD.search(words)
        if things < 2 and not held:
            return [] if _BODY.search(words) else ["navigate"]
        return [*([] if held else ["fetch"]), *(relations_in(words) or ["place"])]
    if verb == "switch" or (verb == "close" and {"off", "down"} & set(said[:4])):
        if "on" in said and "off" in said:
            return ["toggle_on", "toggle_off"]
        if "off" in said or "down" in said:
            return ["toggle_off"]
        return ["toggle_on"] if "on" in said or "up" in said else [] if said[0] in ("turn", "flip") else ["switch"]
    if verb in ("open", "close") and {"open", "close"} <= set(verbs) and "or" in said:
        return ["open", "close"]
    if verb in ("push", "switch", "place") and things < 2 and {"shut", "closed", "open"} & set(said[-2:]):
        return ["open" if "open" in said[-2:] else "close"]
    if verb == "pick" and re.match(r"(get|take) (close|closer|near|to|over)\b", words):
        return ["navigate"]
    if verb == "place":
        return relations_in(words) or ["place"]
    return [verb]
