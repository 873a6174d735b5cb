"""JSON as people type it reads like clean JSON, and what is broken is refused with its line and cause."""

import pytest

from planbridge_butler.documents.loose import DocumentError, parse


@pytest.mark.parametrize(
    "typed",
    [
        '// a\n{"a": ["x # y", /* b */ true, null, -1.5e1], # c\n}',
        "{'a': ['x # y', True, None, -15,],},",
        "```json\r\n{“a”：\u3000[“x # y”，true，NaN,\u00a0-15]}\r\n```\x1a",
        '\ufeff{"a": ["x \\u0023 y", true, -Infinity, -15]} /* never closed',
    ],
)
def test_slips_of_the_hand_change_nothing(typed):
    assert parse(typed) == {"a": ["x # y", True, None, -15]}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('{"a": {"b": 1},\n"c": {"d": 2', "ends before all is closed .line 2"),
        ('{"a": 1,\n"b": "cut o', "unclosed quote '\"cut o' .line 2, column 6"),
        ('{"a": 1\n"b": 2}', "unexpected '\"b\": 2}' .line 2, column 1"),
        ('{\n"a": "C:\\users"}', "backslash .*line 2"),
        ("{'a': yes}", "unexpected 'yes}'"),
        ("[" * 30 + "1," + "]" * 30, "deeper than 20"),
    ],
)
def test_what_is_broken_is_not_mended(typed, words):
    with pytest.raises(DocumentError, match=words):
        parse(typed)
