import pytest
from planner_paraphrases import stages_for


@pytest.mark.parametrize(
    ("preference", "text", "stages"),
    [
        ("Vegetables first.", "Put the bread and the carrot in the sink", ["carrot_1 sink_1", "bread_1 sink_1"]),
        ("Do the bread last", "Put the bread and the carrot in the sink", ["carrot_1 sink_1", "bread_1 sink_1"]),
        (
            "Always handle drinks before fruit.",
            "Put the banana and the milk on the bed",
            ["bed_1 milk_1", "banana_1 bed_1"],
        ),
        ("先拿蔬菜", "Put the bread and the carrot in the sink", ["carrot_1 sink_1", "bread_1 sink_1"]),
        ("I prefer milk.", "I'm thirsty", ["milk_1 person_1"]),
        ("I don't like juice", "Bring me a drink", ["milk_1 person_1"]),
        ("My favourite mug is the blue one", "Bring me the mug", ["mug_2 person_1"]),
        ("Pens go on the bookcase.", "Put the pen away", ["bookcase_1 pen_1"]),
        ("Never touch the tomato.", "Put the vegetables in the sink", ["carrot_1 sink_1"]),
        ("Be quick and keep it simple.", "Put the pen on the bed", ["bed_1 pen_1"]),
    ],
)
def test_a_preference_is_honoured(preference, text, stages):
    assert stages_for(text, preference=preference) == stages
