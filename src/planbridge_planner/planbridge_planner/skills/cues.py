"""Tell a skill's role from the words of its name and description."""

from __future__ import annotations

import re

# Besides the planner's own roles there are families, which further words or a parameter narrow down.
_VERBS = {
    "navigate": "navigate navigation nav go goto drive walk approach travel head moveto proceed roll locomote goes "
    "导航 前往 移动到 走到 走向",
    "pick": "pick pickup grasp grab take grip lift seize fetch get collect hold acquire clasp retrieve "
    "抓取 拿起 拾取 抓起 捡起",
    "place": "place put set drop release deposit lay leave stack rest position putdown lower setdown slide tuck 放",
    "place_inside": "insert stow store stash load enclose",
    "give": "give hand handover deliver pass offer serve present 递给 交给",
    "push": "push nudge shove 推",
    "open": "open unseal unshut 打开 拉开",
    "close": "close shut seal 关上 关闭 合上",
    "switch": "toggle switch turn power flip",
    "toggle_on": "activate start enable energize energise poweron turnon switchon 开启 启动 打开电",
    "toggle_off": "deactivate disable shutdown poweroff turnoff switchoff extinguish 关掉 关闭电",
    "wash": "wash rinse clean scrub cleanse 清洗 洗",
    "heat": "heat warm reheat microwave 加热",
    "chill": "chill cool refrigerate 冷却 冷藏",
    "slice": "slice cut chop dice carve 切",
    "look_at": "look inspect observe scan gaze examine 看 观察",
    "speak": "speak say talk tell announce tts utter voice speech 说 播报",
    "move": "move transfer relocate carry bring transport 移动",
}
_ROLE_OF = {verb: role for role, verbs in _VERBS.items() for verb in verbs.split()}
_CHINESE = re.compile("|".join(sorted((verb for verb in _ROLE_OF if not verb.isascii()), key=len, reverse=True)))
_RELATIONS = {
    "place_next_to": r"\b(next ?to|next|beside|besides|near|alongside|adjacent|by|close to|side of)\b|旁",
    "place_under": r"\b(under|underneath|below|beneath)\b|下面|下方|底下",
    "place_inside": r"\b(in|into|inside|within)\b|里|放入|放进|内",
    "place_on": r"\b(on|onto|ontop|atop|upon|top|surface)\b|上",
}
# Phrases whose prepositions say nothing of where a thing ends up.
_ASIDES = re.compile(
    r"\b(with)?in (the |its |your |an? )?(robot s |arm s )?(reach|range|hand|gripper|grasp|front|view|place)\b"
    r"|\b(close|near) by\b|\bnearby\b|\bby (the )?(robot|gripper|arm|name|id)\b|\b(that|which) is .*|手[上里]"
)
_BODY = re.compile(r"\b(gripper|grippers|fingers?|jaws?|claw|arm|joints?|head|torso|camera|wrist|eyes?)\b")
_NOT_A_THING = re.compile(
    r"\b(photo|picture|image|snapshot|video|status|battery|time|weather|pose|volume|speed|timer|alarm|reminder|"
    r"temperature|note|map|mapping|recording|music|app|url|file|list|info|elevator|sleep|charging|floor|call|mode)\b"
)
_FREE_HAND = re.compile(
    r"(hand|gripper|arm)s? (must|should|has to|have to|needs? to) be (empty|free)"
    r"|(empty|free) (hand|gripper|arm)|empty handed|(hand|gripper)s? (is |are )?(empty|free)"
    r"|(not|cannot|t) (be )?(hold|holding|carry|carrying)\b|(holding|holds?) nothing|空手|手必须[为是]?空"
)


def words_of(text: str) -> str:
    """`pickUpObject`, `pick_up_object` and "Pick up object!" all give "pick up object"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", text).lower()))


def roles_of(name: str, description: str, things: int) -> list[str]:
    """What a skill with so many parameters for things does. "fetch" before placings says that it also picks up."""
    title = words_of(name)
    summary = words_of(re.split(r"[.;。；]\s|[。；]", description)[0])
    if _NOT_A_THING.search(title) and "navigate" not in _verbs(title):
        return []
    by_name, by_summary = _roles_in(title, things), _roles_in(summary, things)
    if _BODY.search(title):  # open_gripper opens no door, though its description may say that it grasps
        return by_summary if not _BODY.search(" ".join(summary.split()[:4])) else []
    roles = by_name or by_summary
    # A name is short and can mislead: release(item, person), store(item, shelf), put(item, target).
    if by_summary and (by_name in (["place"], ["switch"]) or _overrules(by_summary, by_name, title)):
        roles = by_summary if by_name != ["place"] or by_summary[0].startswith(("place", "give", "fetch")) else by_name
    if roles and roles[0].startswith("place") and things == 2 and _picks_up_too(summary):
        return ["fetch", *roles]
    if roles == ["fetch", "place"]:
        return ["fetch", *(relations_in(summary) or ["place"])]
    return roles


def relations_in(words: str) -> list[str]:
    words = _ASIDES.sub(" ", words)
    found = sorted((match.start(), role) for role, cue in _RELATIONS.items() if (match := re.search(cue, words)))
    roles = [role for _, role in found]
    return roles if re.search(r"\bor\b|或", words) else roles[:1]


def wants_free_hand(description: str) -> bool:
    return bool(_FREE_HAND.search(words_of(description)))


def hands_in(description: str) -> int:
    return 2 if re.search(r"\b(two|both|either|2) (hand|arm|gripper)s?\b|双手|双臂", words_of(description)) else 1


def _verbs(words: str) -> list[str]:
    roles = [_ROLE_OF[verb] for verb in _CHINESE.findall(words)]
    for word in words.split():
        stems = [word, word.removesuffix("s"), word.removesuffix("es")]
        if word.endswith("ing"):
            stems += [word[:-3], word[:-3] + "e", word[:-4]]
        roles += [_ROLE_OF[stem] for stem in stems if stem in _ROLE_OF][:1]
    return roles


def _picks_up_too(words: str) -> bool:
    return bool(re.match(r"(\w+ ){0,2}?(pick|grasp|grab|take|lift)s? .*\b(and|then)\b", words)) and "held" not in words


def _overrules(by_summary: list[str], by_name: list[str], title: str) -> bool:
    placing = ("place_", "give")
    both_place = bool(by_name) and by_name[0].startswith(placing) and by_summary[0].startswith(placing)
    return (both_place and not relations_in(title) and by_name != ["give"]) or (
        by_name in (["open"], ["close"]) and by_summary[0].startswith("toggle")
    )


def _roles_in(words: str, things: int) -> list[str]:
    verbs = _verbs(" ".join(_ASIDES.sub(" ", words).split()[:8]))
    if not verbs:
        return []
    verb, said = verbs[0], words.split()
    if verb == "pick" and things == 2 and "place" in _verbs(words):
        return ["fetch", "place"]
    if verb == "move":
        if things < 2 and not re.search(r"\bheld\b", words):
            return [] if _BODY.search(words) else ["navigate"]
        held = re.search(r"\b(held|holding|carried)\b", words)
        return [*([] if held else ["fetch"]), *(relations_in(words) or ["place"])]
    if verb == "switch" or (verb == "close" and {"off", "down"} & set(said[:4])):
        if "on" in said and "off" in said:
            return ["toggle_on", "toggle_off"]
        if "off" in said or "down" in said:
            return ["toggle_off"]
        return ["toggle_on"] if "on" in said or "up" in said else [] if said[0] == "turn" else ["switch"]
    if verb in ("open", "close") and {"open", "close"} <= set(verbs) and "or" in said:
        return ["open", "close"]
    if verb in ("push", "switch", "place") and things < 2 and {"shut", "closed", "open"} & set(said[-2:]):
        return ["open" if "open" in said[-2:] else "close"]
    if verb == "pick" and re.match(r"(get|take) (close|closer|near|to|over)\b", words):
        return ["navigate"]
    if verb == "place":
        if re.search(r"\b(to|into) (a |the )?(person|human|user)", words):
            return ["give"]
        return relations_in(words) or ["place"]
    return [verb]
