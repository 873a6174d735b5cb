"""YAML's values, and files as they are saved."""

import pytest

from planbridge_scene.text_file import TextError, read_text
from planbridge_scene.yaml_text import YamlError, parse_yaml


def test_values_mean_what_they_look_like():
    text = "[on, no, TRUE, 010, 0x1f, 1_000, 12:30, 2024-13-45, -1.5, .inf, ~]"
    assert parse_yaml(text)[1] == ["on", "no", True, 10, 31, 1000, "12:30", "2024-13-45", -1.5, float("inf"), None]


def test_a_merge_takes_an_anchors_keys():
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")[1]["b"] == {"x": 1, "y": 3}


@pytest.mark.parametrize("text", ["a: 1\na: 2", "a:\n  ? [b]\n  : 1", "a:\n  !!python/name:id", "\nb: !!int [1]"])
def test_what_is_no_plain_data_is_refused_with_its_line(text):
    with pytest.raises(YamlError) as error:
        parse_yaml(text)
    assert error.value.line == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("saved", ["a: é\n", "a: é\r\n\x1a", "```yaml\r\na: é\r\n```\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved, encoding):
    (file := tmp_path / "a.yaml").write_bytes(saved.encode(encoding))
    assert parse_yaml(read_text(file, 100))[1] == {"a": "é"}


def test_another_encoding_is_not_guessed_at(tmp_path):
    (file := tmp_path / "a.yaml").write_bytes("a:\n  é".encode("cp1252"))
    with pytest.raises(TextError, match="line 2 is not UTF-8"):
        read_text(file, 100)
