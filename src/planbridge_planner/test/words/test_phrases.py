import pytest

from planbridge_planner.words.lexicon import LANGUAGES
from planbridge_planner.words.phrases import phrases


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_phrase(language):
    assert phrases(language).keys() == phrases("en").keys()
