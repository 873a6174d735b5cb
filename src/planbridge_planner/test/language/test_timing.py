"""Nothing that was asked is dropped: a number, a time or a condition changes what the robot does, or stops it."""

import random

import pytest
from planner_office import SERVICES
from planner_paraphrases import cases, home_scene

from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_protocol.messages import Function

SKILLS = [*usual_skills(), *(Function(**skill) for skill in SERVICES)]
ERRANDS = ["Go to the kitchen", "Turn left", "Move forward 1 m", "Take a picture of the sofa", "Dock", "Say hello"]
NOTHING = ("ask", "decline", "stop", "say", "nothing")
NEVER = "there is an elephant in the sink"
ADDITIONS = {
    "en": [
        *("{} for five seconds", "{} for 2 minutes", "{} for a second", "{} for half an hour", "For 10 s, {}"),
        *("{} three times", "{} twice", "{} 4x", "{}, 5 times", "Twice, {}", "{} again and again"),
        *("In 30 seconds, {}", "{} in ten minutes", "{} after 5 min", "Wait sixty seconds and {}", "{} in a minute"),
        *("{} at six", "At 6:30 pm {}", "{} every hour", "{} tomorrow", "{} on Monday", "{} daily", "{} tonight"),
        *("{} by two feet", "{} at 50%", "{} 3 metres", "{} within 2 seconds", "{} before noon", "{} next week"),
        *(f"{{}} if {NEVER}", f"If {NEVER}, {{}}", f"{{}} when {NEVER}", f"{{}} once {NEVER}", "{} if it rains"),
        *("{} only if I say so", "{} after dinner", "{} when I get home", "{} unless you are a robot"),
    ],
    "ru": ["{} через десять минут", "{} три раза", "{} на пять секунд", "Завтра {}", "{} каждый час", "{} в 6 часов"],
    "zh": ["十分钟后{}", "{}三次", "{}五秒钟", "明天{}", "每小时{}", "六点{}"],
}


def language_of(text):
    return "en" if text.isascii() else "zh" if max(text) > "\u3400" else "ru"


def deeds(home, text):
    result = ImaginedRobot(home_scene(home), SKILLS).preview(text)
    return result.steps if result.status == "planned" else None


@pytest.mark.parametrize("condition", ["if I say so", "only if you say so", "if I ask", "when I say so"])
def test_a_wish_is_not_granted_without_its_condition(condition):
    assert deeds("cottage", "I want an apple") and not deeds("cottage", f"I want an apple {condition}")


@pytest.mark.parametrize("count", [60, pytest.param(300, marks=pytest.mark.ci)])
def test_a_number_a_time_or_a_condition_changes_the_plan_or_stops_it(count):
    texts = [
        (home, text) for home, text, outcome in (case.values for case in cases()) if not outcome.startswith(NOTHING)
    ]
    texts = [(home, text.rstrip(".!?。！？")) for home, text in texts if "//" not in text]
    luck, unchanged, tried = random.Random(count), [], 0
    for home, text in luck.choices([*texts, *[("cottage", text) for text in ERRANDS] * 20], k=count):
        if plain := deeds(home, text):
            tried += 1
            changed = luck.choice(ADDITIONS[language_of(text)]).format(text)
            unchanged += [f"{home}: {changed}"] if deeds(home, changed) == plain else []
    assert tried > count * 0.8
    assert unchanged == [], "\n".join(unchanged)
