"""A file that is not text is refused with the cause, and one that is can be written back as it was saved."""

import pytest

from planbridge_scene.text_file import TextError, decode, encode_like


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\xef\xbb\xbfa\n\xe9", "line 2 is not UTF-8"),
        ("\ufeff上\n".encode("utf-16-le") + b"\0\xd8a\0", "line 2 is not UTF-16"),
        ("a: b".encode("utf-16-le"), "without a byte order mark"),
        ("a: b".encode("utf-32"), "UTF-32"),
    ],
)
def test_the_cause_and_the_cure_are_named(data, words):
    with pytest.raises(TextError, match=f"{words}.*save the file as UTF-8"):
        decode(data)


@pytest.mark.parametrize("saved", ["é".encode(), *("\ufeffé".encode(it) for it in ("utf-8", "utf-16-le", "utf-16-be"))])
def test_text_is_written_back_as_it_was_saved(saved):
    assert decode(saved) == "é" and encode_like(saved, "é") == saved
