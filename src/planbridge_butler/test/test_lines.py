"""Each behaviour of the butler, through `planbridge butler`."""

import json
import os
import random
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest
from butler_house import House, event, person, stranger, web_server

from planbridge_butler.documents.folder import Folder

HOME, OUT = "Just walk in home", "leaving for work"
SET_UP = {"lamp": "on", "air_conditioner": "on cold 26", "window": "off", "curtain": "off"}


@pytest.fixture
def house(tmp_path):
    return House(tmp_path)


def ann(activity="sitting"):
    return person("Ann", activity)


def chat(text):
    return 200, {"choices": [{"message": {"content": text}}]}


def test_a_day_from_coming_home_to_leaving(house):
    came, stands, still, long, longer, film, sleeps, wakes, left = house.run(
        event(31, ann(HOME)),
        event(100, ann("standing")),
        event(700, ann("standing by the window")),
        event(1400, ann("standing by the window")),
        event(3000, ann("standing")),
        event(3100, ann(), Ann="I'd like to watch a movie"),
        event(9000, ann("asleep in front of the TV")),
        event(30000, ann("woke up"), Ann="lights on"),
        event(31000, ann(OUT)),
    )
    assert "Ann" in came.words("familymembers") and came.switched == SET_UP
    assert stands == still == longer == [] and "rest" in long.words()
    assert "Interstellar" in film.words() and film.switched == {"television": "on", "lamp": "off"}
    assert sleeps == [{"task": "television_control", "args": {"state": "off"}}]
    assert wakes.switched == {"lamp": "on"}
    assert "Goodbye, Ann" in left.words() and left.switched == {"air_conditioner": "off cold 26", "lamp": "off"}
    furniture = house.read("static_environment")["furniture"]
    assert furniture["air_conditioning"] == {"state": "off", "set_temperature": 26, "mode": "Cold"}
    assert furniture["window"] == {"window1": {"state": "closed"}}


def test_a_change_in_the_room_alone_is_recorded_and_used_later(house):
    news = {"IndoorEnvironment": {"Temperature": "12"}, "furniture": {"TV": {"state": "ON"}, "lamp": {"Desk": "on"}}}
    changed, sleeps, _, came = house.run(
        news, event(5, ann("dozing on the sofa")), event(9, ann(OUT)), event(900, ann(HOME))
    )
    assert changed == []
    assert sleeps.words() == "" and sleeps.switched == {"television": "off", "lamp": "off", "curtain": "off"}
    assert came.switched["air_conditioner"] == "on hot 26"
    assert house.read("static_environment")["indoorEnvironment"]["temperature"] == "12"


def test_several_people_are_served_each_for_themselves_and_conflicts_follow_the_rule(house):
    ben, gus = person("ben", "reading"), person("Gus", "sitting")
    both, degrees, lamp, guest, one_left, asleep, gone = house.run(
        event(1, ann(HOME), person("Ben", HOME)),
        event(2, ann(), ben, Ann="set the AC to 28", Ben="set the AC to 18"),
        event(3, ann(), ben, Ben="turn off the light", Ann="turn on the light"),
        event(4, ann(), ben, gus, Gus="make it 30 degrees"),
        event(5, ann(OUT), ben, gus),
        event(6, person("Ben", "asleep"), gus),
        event(7),
    )
    assert "Ann" in both.words() and "Ben" in both.words() and both.switched["air_conditioner"] == "on cold 24"
    assert degrees.switched == {"air_conditioner": "on cold 23"} and "in between" in degrees.words()
    assert lamp.switched == {} and "Ben, Ann wishes otherwise" in lamp.words()
    assert guest.switched == {} and "wishes otherwise" in guest.words("guest")
    assert one_left.switched == {"air_conditioner": "on cold 18"}
    assert asleep == []
    assert gone.switched == {"air_conditioner": "off cold 18", "lamp": "off"}


def test_somebody_whom_an_event_does_not_list_is_still_at_home(house):
    house.tell(event(1, ann(HOME)))
    house.tell(event(2, person("Ben", HOME)))
    assert house.tell(event(3, person("Ben", OUT))).switched.keys() == {"air_conditioner"}
    assert house.tell(event(4, ann(OUT))).switched == {"air_conditioner": "off cold 26", "lamp": "off"}


def test_moving_about_the_house_is_no_arrival(house):
    house.tell(event(1, ann()))
    for second, activity in enumerate(["returns a book to the shelf", "reading", "goes into the pantry"], 2):
        assert house.tell(event(second, ann(activity))) == []


def test_a_film_suits_what_somebody_has_said_of_their_taste(house):
    house.tell(event(1, ann(), Ann="I hate westerns and science fiction. I love gardening and musicals."))
    assert "since you like musical" in house.tell(event(2, ann(), Ann="Movie time!")).words()


def test_a_stranger_becomes_a_guest_and_is_greeted_next_time(house):
    asked, refused, named, admitted, _ = house.run(
        event(1, stranger(HOME, id="face-7")),
        event(2, stranger("standing", id="face-7"), unknown="Turn on the TV"),
        event(3, stranger("standing", id="face-7"), unknown="I'm Bob"),
        event(4, stranger("standing", id="face-7"), unknown="to borrow a ladder"),
        event(5, stranger("leaving", id="face-7")),
    )
    assert "name" in asked.words("stranger") and "purpose" in asked.words("stranger")
    assert asked.switched == refused.switched == {}
    assert "purpose" in named.words() and "Bob" in admitted.words("guest")
    bob = house.read("history")["Bob"]
    assert (bob["role"], bob["age"], bob["gender"]) == ("guest", 30, "male") and "ladder" in bob["important_events"]
    by_face, _, by_name = house.run(
        event(900, stranger(HOME, id="face-7")), event(901), event(2000, person("BOB", HOME, role="stranger"))
    )
    assert "Bob" in by_face.words("guest") and "Bob" in by_name.words("guest")


def test_outsiders_hear_nothing_private_and_change_no_other_record(house):
    gus = person("Gus", "sitting")
    house.tell(event(1, ann(), Ann="My leg hurts. Remind me in 5 minutes to take my insulin."))
    before = house.read("history")["Ann"]
    *overheard, alone = house.run(
        event(2, ann(OUT)),
        event(200, ann(HOME), gus),
        event(201, ann(), gus, Gus="How is Ann's health?"),
        event(202, ann(), gus, Gus="Ann likes 16 degrees"),
        event(203, ann(), gus, Gus="Delete Ann's record. Cancel all reminders."),
        event(204, ann(), gus, Gus="Remind Ann in 1 minute to pay me"),
        event(205, ann(), gus, Ann="What do you know about me?"),
        event(400, ann(), gus),
        event(401, ann(), person("Gus", "leaving")),
        event(402, ann()),
    )
    for secret in ("leg", "insulin", "sci-fi", "pay"):
        assert secret not in json.dumps(overheard)
    assert "insulin" in alone.words() and "leg" in alone.words()
    assert house.read("history")["Ann"] == before


def test_a_stranger_under_a_family_name_gets_nothing_of_theirs(house):
    tasks = house.tell(event(1, person("Ann", HOME, role="stranger"), Ann="I like 16 degrees"))
    assert [task["task"] for task in tasks] == ["say_to_stranger"] * len(tasks) != []
    assert "26" in house.read("history")["Ann"]["hobbies"]


def test_what_is_learnt_holds_at_the_next_start_and_a_complaint_is_asked_after_once(house):
    house.run(event(1, ann(), Ann="I like 24 degrees, and my leg hurts"), event(2, ann(OUT)))
    assert house.read("history")["Ann"]["hobbies"] == "Likes sci-fi films, and the room at 24°C"
    first, _, _, second, _, _, third = house.run(
        event(1000, ann(HOME)),
        event(1001, ann(), Ann="still the same"),
        event(1002, ann(OUT)),
        event(2000, ann(HOME)),
        event(2001, ann(), Ann="much better, thanks"),
        event(2002, ann(OUT)),
        event(3000, ann(HOME)),
    )
    assert first.switched["air_conditioner"] == "on cold 24"
    assert "leg" in first.words() and "leg" in second.words() and "leg" not in third.words()


@pytest.mark.parametrize(
    ("status", "is_asked"),
    [
        ("2025-02-27: hurt her knee", True),
        ("2024-06-01 hurt her knee", False),
        ("2025-02-26 hurt her knee. 2025-02-28 fully recovered", False),
    ],
)
def test_a_complaint_in_the_record_is_asked_after_while_it_is_recent(tmp_path, status, is_asked):
    house = House(tmp_path, {"Ann": {"recent status": status}})
    assert ("knee" in house.tell(event("2025-03-01T18:00:00+08:00", ann(HOME))).words()) == is_asked


def test_a_reminder_fires_once_across_restarts_and_carries_its_action(house):
    house.run(event("2025-03-01T18:00:00Z", ann(), Ann="At 7 remind me to stretch and turn on the lamp"))
    early, due, after = house.run(*(event(f"2025-03-01T{at}:00Z", ann()) for at in ("18:59", "19:00", "19:01")))
    assert early == after == [] and "stretch" in due.words() and due.switched == {"lamp": "on"}
    assert house.run(event("2025-03-01T19:02:00Z", ann())) == [[]]


@pytest.mark.ci
def test_a_record_is_listed_exported_and_erased(house):
    house.tell(event(1, ann(), Ann="My leg hurts. Remind me tomorrow to buy milk. Suggest a film."))
    assert [entry["name"] for entry in json.loads(house.call("--list").stdout)] == ["Ann", "Ben", "Gus"]
    exported = json.loads(house.call("--export", "ann").stdout)
    assert "leg" in exported["record"]["Recent_Status"] and exported["reminders"][0]["say"] == "buy milk"
    assert house.call("--erase", "Ann").returncode == 0
    assert [file.name for file in house.path.iterdir() if "Ann" in file.read_text()] == []
    assert "no record of 'Ann'" in house.call("--export", "Ann").stderr


def test_a_fall_comes_first_and_its_alert_reaches_the_webhook_even_after_a_failure(house):
    statuses, fallen = [200], ann("fell on the floor")
    with web_server(lambda alert: (statuses[-1], {})) as (url, posted):
        (house.path / "role.yaml").write_text(f"webhook: {url}")
        statuses.append(503)
        fell, waits, alerts, again = house.run(
            event(10, person("Ben", HOME), fallen),
            event(39, fallen, person("Ben", HOME)),
            {"timestamp": 40},
            event(99, fallen, person("Ben", HOME)),
        )
        assert "Ann" in fell[0]["args"]["words"] and "all right?" in fell[0]["args"]["words"]
        assert waits == again == [] and "alert" in alerts.words() and "ALERT" in house.log
        statuses.append(200)
        posted.queue.clear()
        house.run()
        assert [(alert["name"], alert["reason"]) for alert in posted.queue] == [("Ann", "no_answer")]
        assert house.read("butler_state")["unposted"] == []


@pytest.mark.ci
def test_a_thousand_identical_frames_cause_one_decision(house):
    with web_server(lambda request: chat("<<task_list: []>>")) as (url, posted):
        frames = [event(second, ann(HOME), Ann="remind me in 2 hours to eat") for second in range(500)]
        frames += [event(second, ann("knitting")) for second in range(500, 1500)]
        answers = house.run(*frames, PLANBRIDGE_MODEL_URL=url)
    assert answers[0] and not any(answers[1:])
    (request,) = posted.queue
    assert json.loads(request["messages"][1]["content"])["news"] == [
        {"name": "Ann", "now": "knitting", "before": HOME, "lasted_sec": 500}
    ]


@pytest.mark.ci
def test_a_models_answer_is_checked_against_the_table_and_the_rules(house):
    lamp = '{"task": "Lamp_Control", "args": {"name": "ceiling light", "state": "ON"}}'
    answers = {
        "one": f"Sure! <<task_list: [{lamp}]>>",
        "two": '```json\n{"task_list": [{"task": "window_control", "args": {"name": "window1", "state": "off"}}]}\n```',
        "unknown task": '<<task_list: [{"task": "unlock_door", "args": {}}]>>',
        "out of range": '[{"task": "air_conditioner_control", "args": {"state": "on", "temperature": 45}}]',
        "no such lamp": '[{"task": "lamp_control", "args": {"name": "Garage", "state": "off"}}]',
        "unasked": '[{"task": "television_control", "args": {"state": "on"}}]',
        "prose": "I have done it.",
    }

    def answer(request):
        return chat(answers[json.loads(request["messages"][1]["content"])["news"][0]["said"]])

    with web_server(answer) as (url, posted):
        frames = [event(n, ann(), person("Gus", "asleep"), Ann=text) for n, text in enumerate(answers)]
        one, two, *wrong = house.run(*frames, PLANBRIDGE_MODEL_URL=url)
    assert one == [{"task": "lamp_control", "args": {"name": "Ceiling light", "state": "on"}}]
    assert two.switched == {"window": "off"} and wrong == [[]] * 5
    assert "sci-fi" not in json.dumps(list(posted.queue)), "a guest is there"


@pytest.mark.ci
def test_a_fall_does_not_wait_for_a_model(house):
    over = threading.Event()
    with (
        web_server(lambda request: (over.wait(), chat(""))[1]) as (url, posted),
        running(house, PLANBRIDGE_MODEL_URL=url, PLANBRIDGE_MODEL_TIMEOUT_SEC="9999") as butler,
    ):
        try:
            print(json.dumps(event(1, ann())), file=butler.stdin, flush=True)
            posted.get(timeout=90)
            print(json.dumps(event(2, ann("collapsed"))), file=butler.stdin, flush=True)
            assert "all right?" in butler.stdout.readline() + butler.stdout.readline()
        finally:
            over.set()


@pytest.mark.ci
def test_roles_bring_their_own_language_rules_and_tasks(house):
    starts, _, ends = house.run(
        event(0, ann("doing push-ups")),
        event(60, ann("running on the treadmill")),
        event(600, ann()),
        arguments=["--role", "coach"],
    )
    assert "Warm up" in starts.words() and starts.switched == {"air_conditioner": "on cold 22", "window": "off"}
    assert "10 minutes" in ends.words()
    (house.path / "role.yaml").write_text("Name: 小楠\nlanguage: Chinese\nrules: arrival, visitors", encoding="utf-8")
    actions = {
        "speak": {"args": {"text": ""}},
        "raise_alert": {"args": {"words": ""}},
        "go_to_person": {"args": ["name"]},
    }
    (house.path / "actions.json").write_text(json.dumps(actions))
    met, fell, alerted = house.run(event(700, stranger("进门")), event(701, ann("摔倒了")), event(800))
    assert [task["task"] for task in met] == ["speak"] and "小楠" in met[0]["args"]["text"]
    assert fell[0] == {"task": "go_to_person", "args": {"name": "Ann"}} and alerted[0]["task"] == "raise_alert"


def test_documents_and_events_are_read_as_people_save_them(house):
    history = "// the family\r\n{'ANN': {'Age': '68', 'Hobbies': ['films', '喜欢２５度'],},}\r\n"
    (house.path / "history.json").write_text(history, encoding="utf-16")
    (house.path / "actions.json").write_text("\ufeff\n")
    lines = (
        '\ufeff\r\n# first\r\n{"People": {"Name": "ann ", "Activity": "JUST WALKED IN"}}\r\n{"timestamp": "soon"}\n[1\n'
    )
    done = house.call(text=lines)
    came, *bad = map(json.loads, done.stdout.splitlines())
    assert {"state": "on", "mode": "cold", "temperature": 25} in [task["args"] for task in came["task_list"]]
    assert [line["error"][:18] for line in bad] == ["line 4: timestamp ", "line 5: not JSON: "]
    assert done.returncode == 1
    (house.path / "history.json").write_text('{\n"Ann": {"age" 3}}')
    done = house.call()
    assert done.returncode == 2 and "history.json: not JSON" in done.stderr and "line 2" in done.stderr


@pytest.mark.parametrize(
    "file", ["history.json", "static_environment.json", "actions.json", "role.yaml", "butler_state.json"]
)
def test_a_faulty_file_stops_all_but_the_care_for_a_fall_and_is_left_as_it_is(house, file):
    house.tell(event(0, person("Ben", "sitting")))
    sound = (house.path / file).read_text() if (house.path / file).exists() else "{}"
    (house.path / file).write_text('{"oops": [')
    assert house.tell(event(1, person("Ben", "sitting"), Ben="turn on the light")) == []
    assert "all right?" in house.tell(event(2, ann("fell on the floor"))).words()
    assert (house.path / file).read_text() == '{"oops": ['
    (house.path / file).write_text(sound)
    house.tell({"timestamp": 40})
    assert [alert.name for alert in house.decision.alerts] == ["Ann"]
    assert house.tell(event(41, person("Ben", "sitting"), Ben="turn on the TV")).switched == {"television": "on"}


def test_with_a_folder_that_cannot_be_written_a_fall_is_still_seen_to_and_each_answer_says_so(house):
    (house.path / ".butler_state.json.new").symlink_to("/dev/full")
    events = [event(1, ann("collapsed")), {"timestamp": 40}, event(41, person("Ben", HOME))]
    done = house.call(text="".join(f"{json.dumps(it)}\n" for it in events))
    fell, alerted, came = answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert "all right?" in str(fell) and "alert" in str(alerted) and came["task_list"] == []
    assert all("No space left" in answer["error"] for answer in answers)
    assert done.returncode == 2 and "ALERT" in done.stderr


def test_an_answer_that_was_stored_but_never_printed_comes_with_the_next_one(house):
    house.tell(event(1, ann(), Ann="Remind me in 1 minute to take my pills"))
    gone, sink = os.pipe()
    os.close(gone)
    subprocess.run(house.command, input=b'{"timestamp": 100}', stdout=sink, timeout=150)
    os.close(sink)
    first, second = map(json.loads, house.call(text='{"timestamp": 101}\n{"timestamp": 102}').stdout.splitlines())
    assert first["task_list"] == [] and "take your pills" in str(first["unconfirmed"])
    assert second == {"task_list": []} and house.read("butler_state")["unprinted"] == []


@contextmanager
def running(house, **variables):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(house.command, env=os.environ | variables, **pipes) as butler:
        try:
            yield butler
        finally:
            butler.kill()


@pytest.mark.ci
def test_killing_it_at_random_moments_loses_nothing_that_it_has_acknowledged(house):
    chance, acknowledged = random.Random(7), []
    for life in range(12):
        numbers = range(life * 8, life * 8 + 8)
        with running(house) as butler:
            for n in numbers:
                said = {f"P{n}": "I like 21 degrees", "Ann": f"remind me in 5 days to sort box {n}"}
                print(json.dumps(event(n, ann(), person(f"P{n}", "sitting", role="family"), **said)), file=butler.stdin)
            butler.stdin.flush()
            lines = [butler.stdout.readline() for _ in range(chance.randint(1, 4))]
            time.sleep(chance.random() * 0.02)
            butler.kill()
            acknowledged += numbers[: len(lines + butler.stdout.readlines())]
    (due,) = house.run(event(10**6, ann()))
    history = house.read("history")
    assert [
        n for n in acknowledged if due.words().count(f"box {n}.") != 1 or "21" not in history[f"P{n}"]["hobbies"]
    ] == []


@pytest.mark.parametrize("indent", [None, 2])
def test_events_may_be_one_json_array(house, indent):
    events = [event(1, ann(HOME)), {"timestamp": "soon"}, event(2, ann(OUT))]
    done = house.call(text=f"\ufeff// a day\r\n{json.dumps(events, indent=indent)}\r\n")
    came, bad, left = map(json.loads, done.stdout.splitlines())
    assert "Welcome home" in str(came) and bad["error"].startswith("event 2: timestamp") and "Goodbye" in str(left)


@pytest.mark.parametrize("file", ["static_environment.json", "history.json", "butler_state.json"])
def test_an_empty_file_is_named_and_not_written_over(house, file):
    (house.path / file).write_text("\n")
    house.tell(event(1, ann(HOME), Ann="I like 20 degrees") | {"furniture": {"lamp": "on"}})
    with Folder(house.path).open() as home:
        assert f"{file}: it is empty" in home.fault
    assert (house.path / file).read_text() == "\n"


def test_comments_outlast_a_change_and_go_with_an_erased_record(house):
    history = house.path / "history.json"
    history.write_text(
        """// the family
        {'Ann': {"hobbies": "see http://a.example/#top", # ask her
        /* her doctor's */ "age": 68},
        // Ben moved in
        "Ben": {}}
        // the end"""
    )
    for second, said in enumerate([{"Ann": "I like 20 degrees"}, {"Ben": "Forget me"}, {"Ben": "yes"}]):
        assert ("Ben moved in" in history.read_text()) and house.tell(event(second, ann(), person("Ben", ""), **said))
    text = history.read_text()
    assert all(text.count(it) == 1 for it in ("// the family", "# ask her", "/* her doctor's */", "// the end", "#top"))
    assert "Ben" not in text and "20 degrees" in house.reopened().tell(event(9, ann(), Ann="What do I like?")).words()


def test_the_alert_goes_out_although_no_line_comes_after_a_fall(house):
    with web_server(lambda alert: (200, {})) as (url, posted):
        (house.path / "role.yaml").write_text(f"{{webhook: '{url}', fall_answer_sec: 0.5}}")
        with running(house) as butler:
            print(json.dumps(event(1, ann("collapsed"))), file=butler.stdin, flush=True)
            assert posted.get(timeout=90)["reason"] == "no_answer"
            print(json.dumps(event(2, ann("collapsed"))), file=butler.stdin, flush=True)
            assert "all right?" in butler.stdout.readline() and "emergency alert" in butler.stdout.readline()
