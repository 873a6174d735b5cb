"""Recordings: their format, their cap, and what survives a crash."""

import pytest
from mcap.reader import make_reader
from mcap.writer import Writer

from planbridge_bridge.config.record import RecordConfig
from planbridge_bridge.journal.recorder import Recorder
from planbridge_protocol.journal import JournalEntry
from planbridge_protocol.recording import RecordingError, RecordingWriter, read_recording

INIT = JournalEntry("protocol", 1.0, {"from": "robot", "frame": {"msg_type": "init"}})


def event(number, size=0):
    return JournalEntry("event", 2.0 + number, {"text": f"{number} 你好{'x' * size}"})


@pytest.fixture
def recorded(tmp_path):
    writer = RecordingWriter(path := tmp_path / "run.mcap")
    for entry in (entries := [INIT, *map(event, range(4))]):
        writer.write(entry)
    assert read_recording(path) == (entries, False)
    writer.close()
    return path, entries


def test_a_recording_reads_back_also_with_mcaps_own_reader(recorded):
    path, entries = recorded
    assert read_recording(path) == (entries, True)
    assert path.stat().st_mode & 0o077 == 0
    with path.open("rb") as file:
        found = [(schema.encoding, channel.topic) for schema, channel, _ in make_reader(file).iter_messages()]
    assert found == [("jsonschema", "/protocol"), *[("jsonschema", "/event")] * 4]


def test_a_file_that_is_cut_anywhere_gives_its_whole_entries(recorded):
    path, entries = recorded
    data, counts = path.read_bytes(), []
    for length in range(data.index(b"planbridge.Entry"), len(data)):
        path.write_bytes(data[:length])
        found = read_recording(path).entries
        assert found == entries[: len(found)]
        counts.append(len(found))
    assert counts == sorted(counts)
    assert set(counts) == set(range(6))


def test_another_file_or_a_later_version_is_refused(tmp_path):
    (path := tmp_path / "other").write_text("robot: {id: a}")
    with pytest.raises(RecordingError, match="is not a recording"):
        read_recording(path)
    with path.open("wb") as file:
        (writer := Writer(file)).start()
        writer.add_metadata("planbridge", {"version": "2"})
        writer.finish()
    with pytest.raises(RecordingError, match="format version '2'"):
        read_recording(path)


def test_the_folder_keeps_to_its_cap_and_each_file_can_stand_alone(tmp_path):
    (foreign := tmp_path / "r_1-notes.mcap").write_text("not ours")
    recorder = Recorder(RecordConfig(folder=tmp_path, max_mb=0.1), "r/1")
    for entry in (INIT, *(event(number, 1000) for number in range(400))):
        recorder.write(entry)
    recorder.close()
    files = [read_recording(path).entries for path in sorted(set(tmp_path.iterdir()) - {foreign})]
    assert foreign.exists()
    assert 60_000 < sum(path.stat().st_size for path in tmp_path.iterdir()) < 103_000
    assert all(entries[0].data == INIT.data for entries in files)
    kept = [entry for entries in files for entry in entries[1:]]
    assert kept == [event(number, 1000) for number in range(400 - len(kept), 400)]


def test_a_folder_that_cannot_be_written_is_reported_and_tried_again(tmp_path):
    (folder := tmp_path / "runs").write_text("a file is in the way")
    recorder = Recorder(RecordConfig(folder=folder), "r")
    recorder.write(INIT)
    assert str(folder) in recorder.trouble
    folder.unlink()
    recorder.write(event(100))
    assert recorder.trouble is None
    assert [entry.data for entry in read_recording(next(folder.iterdir())).entries] == [INIT.data, event(100).data]
