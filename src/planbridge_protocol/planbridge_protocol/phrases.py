"""The few words that need no planner: a person's "stop", "yes" and "no", and what the bridge says by itself."""

from __future__ import annotations

import re
import unicodedata

_MAX_CHARS = 200

_STOP = re.compile(
    r"(?:(?:full |emergency |e ?)?s+t+o+p+|halt|freeze|abort|cancel|cease|quit)"
    r"(?: (?:it|that|this|(?:right )?t?here|all|everything|moving|driving|working|movement|motion"
    r"|doing (?:that|this|it)|what (?:you are|youre|u r) doing|where you are"
    r"|(?:(?:the|this|that|your) )?(?:current )?(?:task|job|mission|robot)))*"
    r"|(?:dont|do not) move|(?:stand|hold|stay|keep) still|(?:thats )?enough|hold it(?: right there)?|cut it out"
    r"|(?:аварийный )?сто+п|сто+й(?:те)?|стоять|замри(?:те)?|хватит|довольно|отмена|отбой|отставить"
    r"|останови(?:сь|тесь|ться)|не (?:двигайся|двигайтесь|двигаться|шевелись)"
    r"|(?:останови|отмени|прекрати)(?:те|ть)?(?: (?:все|это|задачу|задание|команду|движение|работу|робота))?"
    r"|перестань(?:те)?"
    r"|(?:紧急|緊急|急)?停(?:止|下来|下來|下|住|一下|车|手)?(?:任务|任務|移动|运动|动作|工作)?|(?:取消|终止|中止)(?:任务|任務)?"
    r"|(?:别|別|不要|不许|不准)[动動]|住手|站住|够了|别做了|别干了"
)
# What may stand round a stop without changing it.
_FILLER = re.compile(
    r"\b(?:please|pls|plz|robot|hey|ok|okay|no|oh|whoa|wait|just|now|right|away|immediately|at once|i said|and"
    r"|(?:can|could|would|will) you|i (?:want|need) you to|thanks|thank you"
    r"|пожалуйста|робот|эй|нет|ой|ну|же|а|и|немедленно|срочно|быстро|сейчас|на месте|подожди|я сказала?)\b"
    r"|请|請|机器人|機器人|快点|快|马上|馬上|立刻|立即|赶紧|现在|给我|你|先|喂|吧|啊|呀|了"
)

_YES = re.compile(
    r"(?:yes|yeah|yep|yup|aye|y|ok|okay|sure|certainly|of course|alright|all right|(?:thats )?fine|absolutely"
    r"|go (?:ahead|on|for it)|do (?:it|so|that)|please do|you (?:may|can)|allow(?:ed)?(?: it)?|confirm(?:ed)?"
    r"|no problem|affirmative"
    r"|да|ага|угу|можно|конечно|хорошо|ладно|ок|окей|давай(?:те)?|разрешаю|подтверждаю|можешь|можете)\b"
    r"|可以|好的|好|行|是的|是|对|對|嗯|当然|當然|没问题|沒問題|同意|允许|确认|確認"
)
_NO = re.compile(
    r"(?:no way|no|nope|nah|n|never|negative|(?:dont|do not)(?: do (?:it|that))?|not (?:now|yet)|refuse|deny"
    r"|you (?:may not|cant|cannot|can not)|(?:certainly|of course|absolutely|better|rather|id rather) not"
    r"|нет|неа|нельзя|не (?:надо|нужно|сейчас|стоит|разрешаю)|запрещаю|ни в коем случае|конечно нет)\b"
    r"|不(?:可以|行|要|用|好|是|对|對|同意|允许|能)?|别|別|否|算了"
)
_COURTESY = re.compile(
    r"(?:please|thanks|thank you|robot|oh|well|пожалуйста|спасибо|робот|ну)\b|谢谢|謝謝|请|請|吧|啊|呀|了"
)

_RESUME = re.compile(r"(?:you (?:may|can) )?(?:carry on|continue|resume)\b|продолж(?:ай|айте|и)\b|继续|繼續")

_CLAUSE = re.compile(r"([^.,;:!?。、—\n]+)([.,;:!?。、—\n]*)")

_STOPPED = {"en": "I have stopped.", "ru": "Остановка выполнена.", "zh": "我已经停下了。"}
_NO_PLANNER = {
    "en": "I cannot do that now: my planner is not working.",
    "ru": "Сейчас я не могу это сделать: планировщик не работает.",
    "zh": "我现在做不了，规划器没有正常工作。",
}
_RESUMING = {
    "en": "I was interrupted, and am now going on with my task.",
    "ru": "Работа была прервана. Продолжаю задание.",
    "zh": "刚才被中断了，我现在继续执行任务。",
}


def is_stop(text: str) -> bool:
    """Whether the whole text tells the robot itself to stop. "Stop the music" and "go to the bus stop" do not."""
    return _STOP in _made_of(text, _STOP, _FILLER)


def verdict_in(text: str) -> bool | None:
    """Whether a text that is no more than a yes or a no is a yes. "Yes, but later" and "yes?" are neither."""
    found = set() if is_question(text) else _made_of(text, _NO, _YES, _COURTESY) - {_COURTESY}
    return _YES in found if len(found) == 1 else None


def is_resume(text: str) -> bool:
    """Whether the whole text is "carry on"."""
    return not is_question(text) and _RESUME in _made_of(text, _RESUME, _COURTESY)


def is_question(text: str) -> bool:
    """Whether it asks something, in any of its sentences."""
    return "?" in text or "？" in text


def _made_of(text: str, *kinds: re.Pattern[str]) -> set[re.Pattern[str]]:
    """The kinds of phrase that make up the whole text, the longest counting at each place. None if a word is left."""
    if len(text) > _MAX_CHARS:
        return set()
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold()).replace("ё", "е")
    rest, found = " ".join(re.findall(r"[^\W_]+", plain)), set()
    while rest:
        if not (match := max(filter(None, (kind.match(rest) for kind in kinds)), key=re.Match.end, default=None)):
            return set()
        rest = rest[match.end() :].lstrip()
        found.add(match.re)
    return found


def includes_stop(text: str) -> bool:
    """Whether a longer text begins with a stop or shouts one, as "Stop, there is a child" and "Look out, stop!" do."""
    clauses = _CLAUSE.findall(unicodedata.normalize("NFKC", text))
    return any(is_stop(clause) for number, (clause, mark) in enumerate(clauses) if not number or "!" in mark)


def language_of(text: str) -> str:
    """`en`, `ru` or `zh`, by the script."""
    return "zh" if re.search("[一-鿿]", text) else "ru" if re.search("[а-я]", text, re.I) else "en"


def stopped(language: str) -> str:
    """The answer to a stop."""
    return _STOPPED.get(language, _STOPPED["en"])


def no_planner(language: str) -> str:
    """What is said aloud of an instruction that the planner did not take or finish."""
    return _NO_PLANNER.get(language, _NO_PLANNER["en"])


def resuming(language: str) -> str:
    """The warning before a robot moves again after a crash or a lost link."""
    return _RESUMING.get(language, _RESUMING["en"])
