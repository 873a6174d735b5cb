"""What a device reports is read as on or off only where it surely means that."""

import pytest
from pydantic import ValidationError

from planbridge_bridge.config.home import DeviceConfig
from planbridge_bridge.home.states import NO_NEWS, state_of, value_in


def read(payload, kind="lamp", modes=None, **state):
    command = {"mqtt": "set"}
    device = DeviceConfig(kind=kind, on=command, off=command, modes=modes or {}, state={"mqtt": "state", **state})
    value = value_in(payload, device.state.field)
    return value if value is NO_NEWS else state_of(value, device, device.state)


@pytest.mark.parametrize(
    ("state", "payloads"),
    [
        (True, ["ON", '"on"', " True\r\n", "1", "1.0", "254", "OPEN", "heat", '{"state": "ON"}', "\ufeffon"]),
        (False, ["OFF", '"OFF"', "'off'", r'"\"off\""', "false", "0", "0.00", "CLOSE", "standby", '{"state": false}']),
        (None, ["error", "null", "", "unavailable", "closing", "opening", "STOP", "jammed", "NaN", "-1", "inf", "[]"]),
        (None, ['{"state": null}', '{"battery": 3}', '{"state": "ON"', "[" * 5000, "\ufffd"]),
    ],
)
def test_a_payload_means_on_off_or_nothing(state, payloads):
    assert {payload: read(payload) for payload in payloads} == dict.fromkeys(payloads, state)


def test_only_an_object_without_the_field_leaves_the_last_state_standing():
    assert read('{"battery": 80}', field="a.state") is NO_NEWS
    assert read('{"a": {"state": "OFF"}}', field="a.state") is False
    for payload in ("offline", "", "null", '{"a": null}', '{"a": {"state": null}}'):
        assert read(payload, field="a.state") is None


def test_a_cover_between_its_ends_is_neither_open_nor_shut():
    assert [read(n, "curtain") for n in ("0", "40", "100", "255")] == [False, None, True, None]
    assert [read(f'{{"position": {n}}}', "blind", field="position") for n in (0, 1, 100)] == [False, None, True]


def test_a_contact_that_is_made_means_shut_unless_the_file_says_otherwise():
    assert read('{"contact": true}', "window", field="contact") is False
    assert read('{"contact": false}', "window", field="contact") is True
    assert read('{"contact": true}', "window", field="contact", inverted=False) is True
    assert [read(word, inverted=True) for word in ("1", "OFF", "open", "error")] == [False, True, True, None]


def test_a_devices_own_words_replace_the_usual_ones():
    assert [read(word, on=["Läuft", 2], off="aus") for word in ("läuft", "2.0", "AUS", "on", "0")] == [
        *(True, True, False),
        *(None, None),
    ]
    assert read("kühlen", "air_conditioner", {"cold": "kühlen"}) is True
    with pytest.raises(ValidationError, match="both on and off"):
        read("", on="run", off=["RUN"])
