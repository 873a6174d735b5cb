import pytest

from planbridge_protocol.phrases import includes_stop, is_stop, verdict_in

STOPS = """stop|STOP!!!|  Stop. |stooop|stop stop stop|Please stop|stop, please|Robot, stop right now!|no no stop|halt
freeze|abort|Cancel|cancel that|cancel the task|Stop it|stop moving|Don't move!|Don’t move|stand still|emergency stop
e-stop|Could you stop?|stop what you're doing|Stop right there|That's enough|wait, stop|ＳＴＯＰ|stop 🛑
Стоп|стой!|Стойте
Остановись, пожалуйста|робот, стоп|хватит|прекрати это|Отмена|отмени задачу|не двигайся|замри|останови всё|стой на месте
停|停止|停下|停下来！|快停下|请停一下|别动|别动了|不要动|停停停|机器人，马上停止。|取消任务|住手|急停"""
OTHERS = """|please|no|wait|stop the music|Stop the fan|go to the bus stop|don't stop|do not stop|never stop
stop at the door
stop by the kitchen|stop when you see Anna|stop in five minutes|cancel the reminder|freeze the bread|stopwatch|stopper
stop following me|why did you stop?|did you stop|nonstop|don't move the cup|quite|останови музыку|не останавливайся
иди на остановку|стойка|стопка|отмени напоминание|停止播放音乐|不要停|别停|去停车场|别动那个杯子|取消提醒"""


@pytest.mark.parametrize(("texts", "expected"), [(STOPS, True), (OTHERS, False)], ids=["stops", "others"])
def test_a_stop_is_told_from_other_uses_of_its_words(texts, expected):
    assert not [text for text in texts.replace("\n", "|").split("|") if is_stop(text) != expected]


def test_a_stop_counts_at_the_start_of_a_longer_text_or_when_it_is_shouted():
    urgent = ["Stop, there is a child", "Look out, stop!", "Стой! Там кошка", "停，前面有人", "Stop. Go to the sofa."]
    later = ["When you reach the door, stop.", "Go ahead, stop, and turn", "Stop the music, please!", "Don't stop!"]
    assert [text for text in urgent + later if includes_stop(text)] == urgent


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("Yes|y|Yes, please.|OK, go ahead|Sure!|No problem|please do", True),
        ("Да|да, конечно|Можно.|好的|可以，谢谢|没问题", True),
        ("No|n|No, thanks.|Please don't|Of course not|you may not", False),
        ("Нет|не надо|Конечно нет|不行|不可以|不要了|不好", False),
        ("Yes, but not that one|yes no|OK?|Thanks|yesterday|No, give it to Anna|Not okay|", None),
        ("да нет|не можно|好不好", None),
    ],
)
def test_only_a_bare_yes_or_no_is_a_verdict(texts, expected):
    assert not [text for text in texts.split("|") if verdict_in(text) is not expected]
