"""A line that cannot be read is named, and the events after it still come."""

import json

import pytest

from planbridge_butler.documents.event import MAX_EVENT_BYTES
from planbridge_butler.documents.event_file import read_events

LINE = json.dumps({"conversation": [{"name": "Zoë", "text": "你好"}]}, ensure_ascii=False)


def read(folder, data):
    (folder / "events").write_bytes(data)
    with (folder / "events").open("rb") as file:
        return [str(it) if isinstance(it, Exception) else it.conversation[0].name for it in read_events(file.fileno())]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_says_the_encoding(tmp_path, encoding, end):
    assert read(tmp_path, f"\ufeff{LINE}{end}{end}{LINE}".encode(encoding)) == ["Zoë", "Zoë"]


@pytest.mark.parametrize(
    ("line", "encoding", "words"),
    [
        ('{"name": "Zoë"}'.encode("cp1252"), "utf-8", "is not UTF-8 text"),
        (b'"\0\0\xd8"\0', "utf-16-le", "is not UTF-8 text"),
        ("{}".encode("utf-16-le"), "utf-8", "without a byte order mark"),
        (b" " * (MAX_EVENT_BYTES + 1), "utf-8", "longer than the limit"),
    ],
    ids=["cp1252", "half a character", "no mark", "long"],
)
def test_a_bad_line_spoils_no_other(tmp_path, line, encoding, words):
    before, error, after = read(tmp_path, f"\ufeff{LINE}\n".encode(encoding) + line + f"\n{LINE}\n".encode(encoding))
    assert before == after == "Zoë" and error.startswith("line 2: ") and words in error
