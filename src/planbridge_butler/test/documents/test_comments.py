"""Comments go back to their keys."""

import json

from planbridge_butler.documents.comments import comments_in, with_comments
from planbridge_butler.documents.loose import parse


def test_a_comment_that_was_left_open_does_not_swallow_the_file_when_it_is_written_back():
    typed = "{'a': {'b': 'http://c'} # why\n}\n/* to do"
    written = with_comments(json.dumps(parse(typed), indent=2), comments_in(typed))
    assert parse(written) == {"a": {"b": "http://c"}}
    assert comments_in(written) == {(): ["/* to do */"], ("a",): ["# why"]}
