"""The few words that need no planner: a person's "stop", and what the robot says of stopping and going on."""

from __future__ import annotations

import re
import unicodedata

_MAX_STOP_CHARS = 200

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

_CLAUSE = re.compile(r"([^.,;:!?。、—\n]+)([.,;:!?。、—\n]*)")

_STOPPED = {"en": "I have stopped.", "ru": "Остановка выполнена.", "zh": "我已经停下了。"}
_RESUMING = {
    "en": "I was interrupted, and am now going on with my task.",
    "ru": "Работа была прервана. Продолжаю задание.",
    "zh": "刚才被中断了，我现在继续执行任务。",
}


def is_stop(text: str) -> bool:
    """Whether the whole text tells the robot itself to stop. "Stop the music" and "go to the bus stop" do not."""
    if len(text) > _MAX_STOP_CHARS:
        return False
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold()).replace("ё", "е")
    rest, stops = " ".join(re.findall(r"[^\W_]+", plain)), 0
    while rest:
        stop = _STOP.match(rest)
        if not (found := stop or _FILLER.match(rest)):
            return False
        rest, stops = rest[found.end() :].lstrip(), stops + bool(stop)
    return stops > 0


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


def resuming(language: str) -> str:
    """The warning before a robot moves again after a crash or a lost link."""
    return _RESUMING.get(language, _RESUMING["en"])
