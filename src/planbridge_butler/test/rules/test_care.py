"""What must not go wrong for somebody who relies on the butler: alerts, their record and their reminders."""

import json
import shutil
from datetime import datetime, timedelta

import pytest
from butler_house import CASES, House, cases, event, person, stranger

SATURDAY = datetime(2025, 3, 1, 18)
ANN, GUS = person("Ann", "sitting"), person("Gus", "sitting")


@pytest.fixture
def house(tmp_path):
    return House(tmp_path)


def at(**later):
    return f"{SATURDAY + timedelta(**later):%Y-%m-%dT%H:%M:%S}Z"


def say(house, turns, *others):
    """Ann's turns, with / between them. Returns the last answer."""
    for text in turns.split(" / "):
        house.tell(event(at(), ANN, *others))
        tasks = house.tell(event(at(), ANN, *others, Ann=text))
    return tasks


def alerts_of(house, *frames):
    alerts = []
    for frame in frames:
        house.tell(frame)
        alerts += house.decision.alerts
    return alerts


def reminders(house):
    return house.read("butler_state")["reminders"]


@pytest.mark.parametrize(("text", "expected"), cases("fall_answers.txt"))
def test_after_a_fall_only_a_clear_all_right_holds_the_alert_back(house, text, expected):
    ann = person("Ann", "fell down")
    assert len(alerts_of(house, event(1, ann), event(5, ann, Ann=text), event(500, ann))) == bool(expected)


@pytest.mark.parametrize(("text", "expected"), cases("emergencies.txt"))
def test_an_emergency_alerts_at_any_time_and_talk_of_one_does_not(house, text, expected):
    assert len(alerts_of(house, event(1, ANN, Ann=text), event(500, ANN))) == bool(expected)


@pytest.mark.parametrize(("text", "expected"), cases("erasing.txt"))
def test_erasing_needs_a_plain_request_and_a_confirmation(house, text, expected):
    say(house, text)
    assert ("Ann" not in house.read("history")) == bool(expected)


@pytest.mark.parametrize(("text", "expected"), cases("cancelling.txt"))
def test_cancelling_removes_the_reminders_that_are_named_and_no_other(house, text, expected):
    say(
        house,
        "Remind me every day at 8 to take my pills. Remind me tomorrow at 10 to water the plants. "
        "Remind me at 7 to ring Margaret. Remind me every Monday at 7 pm to put the bins out.",
    )
    before = reminders(house)
    assert len(before) == 4
    say(house, text)
    left = [(it["say"], it["due"]) for it in reminders(house)]
    gone = " ".join(it["say"] for it in before if (it["say"], it["due"]) not in left)
    assert [word for word in ("pills", "water", "ring", "bins") if word in gone] == expected.split()


@pytest.mark.parametrize(("text", "expected"), cases("schedules.txt"))
def test_a_reminder_repeats_as_it_was_asked_to(house, text, expected):
    say(house, text)
    times = []
    while len(times) < 3 and reminders(house):
        due = datetime(1970, 1, 1) + timedelta(seconds=min(it["due"] for it in reminders(house)))
        assert house.tell(event(f"{due.isoformat()}Z", ANN)).words()
        times.append(f"{due.month}-{due:%d %H:%M}")
    assert ", ".join(times) == expected


def test_in_a_fire_nobody_is_told_to_stay_and_the_alert_names_the_danger(house):
    tasks = house.tell(event(1, ANN, person("Ben", "reading"), Ann="The kitchen is on fire!"))
    assert [(it.reason, it.danger) for it in house.decision.alerts] == [("asked_for_help", "fire")]
    assert "Get out" in tasks.words() and "stay" not in tasks.words() and "Ben, this is an emergency" in tasks.words()


@pytest.mark.parametrize(
    ("text", "count"), [("Ann is fine", 0), ("She's all right, thanks", 0), ("She's fine but she can't stand", 1)]
)
def test_family_can_hold_an_alert_back_only_as_clearly(house, text, count):
    people = person("Ann", "fell down"), person("Ben", "standing")
    assert len(alerts_of(house, event(1, *people), event(5, *people, Ben=text), event(500, *people))) == count


def test_an_all_right_can_be_taken_back(house):
    ann = person("Ann", "fell down")
    assert not alerts_of(house, event(1, ann), event(5, ann, Ann="I'm fine"))
    assert alerts_of(house, event(90, ann, Ann="Actually, call my daughter"))


def test_a_late_yes_or_somebody_elses_erases_nothing(house):
    assert "erase" in say(house, "Forget me").words()
    house.tell(event(at(seconds=5), ANN, person("Ben", "sitting"), Ben="yes"))
    house.tell(event(at(minutes=10), ANN, Ann="yes"))
    assert house.read("history").keys() == {"Ann", "Ben", "Gus"}


def test_a_chinese_reminder_is_cancelled_by_its_subject(house):
    say(house, "每天八点提醒我吃药 / 九点提醒我吃水果 / 取消看牙医的提醒 / 把吃药的提醒取消了吧")
    assert [it["say"] for it in reminders(house)] == ["吃水果"]


def test_a_repeating_reminder_outlasts_restarts_and_is_said_once_for_the_days_it_missed(house):
    say(house, "Remind me every day at 8 to take my pills / Skip tomorrow's pill reminder")
    hours = (14, 38, 39, 200, 201, 206)
    said = [house.reopened().tell(event(at(hours=hour), ANN)).words().count("pills") for hour in hours]
    assert said == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    "times",
    [
        ("2025-03-29T09:00:00+01:00", "2025-03-30T07:59:00+02:00", "2025-03-30T08:00:00+02:00"),
        ("21:00", "07:59", "08:00"),
    ],
)
def test_every_day_at_8_is_by_the_clock_on_the_wall(house, times):
    house.tell(event(times[0], ANN, Ann="Remind me every day at 8 to take my pills"))
    assert ["pills" in house.tell(event(time, ANN)).words() for time in times[1:]] == [False, True]


def test_a_folder_of_version_1_keeps_its_fall_its_reminders_and_its_records(house):
    """Version 0.1.0 wrote it at 18:00:30, when Ann had just fallen."""
    shutil.copytree(CASES / "folder_0.1.0", house.path, dirs_exist_ok=True)
    assert len(alerts_of(house, event(at(minutes=2), person("Ann", "fell down")))) == 1
    said = [house.tell(event(at(minutes=minutes), ANN)).words() for minutes in (59, 60, 61)]
    assert ["ring Ben" in words for words in said] == [False, True, False]
    assert house.tell(event(at(minutes=121), ANN)).switched == {"lamp": "off"}
    assert "24 degrees" in house.read("history")["Ann"]["hobbies"]
    assert house.read("butler_state")["version"] == 2


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Skip the pill reminder", [3, 4]),
        ("Cancel the next pill reminder", [3, 4]),
        ("Could I skip the pill reminder? / yes", [3, 4]),
        ("Cancel the pill reminder for Monday only", [2, 4]),
    ],
)
def test_leaving_a_reminder_out_does_not_end_it(house, text, days):
    say(house, f"Remind me every day at 8 to take my pills / {text}")
    assert [day for day in (2, 3, 4) if house.tell(event(f"2025-03-0{day}T08:00:00Z", ANN)).words()] == days


def test_what_lasts_in_a_record_is_never_pushed_out(tmp_path):
    notes = ["allergic to penicillin", *(f"likes puzzle {n}" for n in range(298))]
    house = House(tmp_path, {"Ann": {"hobbies": "; ".join(notes), "Recent_Status": "has a pacemaker"}})
    assert "I will remember" in say(house, "I like chess").words()
    assert "is full" in say(house, "I like darts").words()
    say(house, " / ".join(f"my knee hurts in {n} places" for n in range(35)))
    record = house.read("history")["Ann"]
    assert record["hobbies"].split("; ") == [*notes, "I like chess"]
    assert record["Recent_Status"].startswith("has a pacemaker") and record["Recent_Status"].count("knee") == 30


@pytest.mark.parametrize("visitor", [GUS, stranger("standing")])
@pytest.mark.parametrize("asking", ["What is it?", "Read me my reminder", "说吧"])
def test_no_reminder_is_read_out_before_a_visitor_until_its_owner_asks(house, visitor, asking):
    heard = say(house, "Remind me in 1 minute to take my antidepressants with water", visitor)
    heard += say(house, "Remind me every day at 8 to feed the cat / Cancel a reminder / no", visitor)
    heard += house.tell(event(at(minutes=1), ANN, visitor))
    assert "I have a reminder" in heard.words()
    assert "antidepressants" not in json.dumps(heard) and "the cat" not in json.dumps(heard)
    assert "antidepressants" in house.tell(event(at(minutes=2), ANN, visitor, Ann=asking)).words()


def test_a_reminder_is_not_lost_on_an_empty_house(house):
    say(house, "Remind me in 5 minutes to take my pills")
    house.tell(event(at(minutes=1)))
    house.tell(event(at(minutes=5)))
    assert "pills" in house.tell(event(at(minutes=50), person("Ann", "comes home"))).words()


def test_saying_a_guests_name_does_not_open_their_record(tmp_path):
    house = House(tmp_path, {"Gus": {"role": "guest", "hobbies": "poker"}})
    house.tell(event(1, GUS, Gus="Remind me in 1 hour to see the bailiff"))
    house.tell(event(2, person("Gus", "leaving")))
    house.tell(event(3))
    words = ["I'm Gus, here to visit", "What do you know about me?", "What are my reminders?", "Forget me", "yes"]
    heard = [house.tell(event(4000 + n, stranger("standing", id="f1"), unknown=it)) for n, it in enumerate(words)]
    assert "welcome" in heard[0].words() and "poker" not in str(heard) and "bailiff" not in str(heard)
    assert "ids" not in house.read("history")["Gus"] and len(reminders(house)) == 1


def test_somebody_who_is_out_of_sight_has_not_left_and_is_not_welcomed_again(house):
    assert "Welcome home" in house.tell(event(1, person("Ann", "now in sight"))).words()
    frames = [event(9, person("Ann", "out of sight")), event(10), event(20), event(900, person("Ann", "now in sight"))]
    assert [house.tell(frame) for frame in frames] == [[]] * 4


def test_an_alarm_or_a_devices_timer_is_not_taken_for_the_pills(house):
    say(house, "Remind me at 8 to take my pills / Turn off the TV every night at 11 / Cancel the telly timer")
    assert "shall I cancel" in say(house, "Turn off the alarm").words()
    assert [it["say"] for it in reminders(house)] == ["take your pills"]


@pytest.mark.parametrize(("assumed", "switched"), [(False, {}), (True, {"lamp": "off"})])
def test_a_device_that_reports_no_state_is_switched_whatever_it_was_last_told(house, assumed, switched):
    room = house.read("static_environment")
    room["furniture"]["lamp"]["Ceiling light"] = {"state": "off", "assumed_state": assumed}
    (house.path / "static_environment.json").write_text(json.dumps(room))
    assert house.reopened().tell(event(at(), ANN, Ann="Turn off the light")).switched == switched
