"""The smallest real Whisper, language model and detector. They are installed and downloaded on the first run."""

import asyncio
import base64
import json
import math
import os
import subprocess
import sys
import time
import wave
from itertools import permutations

import cv2
import numpy as np
import pytest
from rig import running
from std_msgs.msg import UInt8MultiArray
from tabletop_support import PICK_PLACE, SIZES, photographed, tabletop, tasks
from websockets.asyncio.client import connect

from planbridge.environment.models import provide_models
from planbridge_models.hub import ModelError
from planbridge_models.language_model import LanguageModel
from planbridge_models.sight.locating import Locator
from planbridge_models.sight.pretrained import PretrainedDetector
from planbridge_models.speech.audio import RATE, read_audio
from planbridge_models.speech.voice import Voice
from planbridge_models.speech.voice_activity import Silero, UtteranceSegmenter, as_pcm, has_speech
from planbridge_models.speech.whisper import Whisper, means_stop
from planbridge_planner.saycan.by_model import EXAMPLES
from planbridge_planner.server.server import Planner
from planbridge_planner.server.settings import PlannerSettings
from planbridge_scene.bddl import read_bddl

pytestmark = [pytest.mark.ci, pytest.mark.timeout(900)]

WHISPER, LANGUAGE_MODEL, DETECTOR = (
    "openai/whisper-tiny",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "google/owlvit-base-patch32",
)
PLANBRIDGE = [sys.executable, "-m", "planbridge"]
HINTS = ["block", "fish", "plate", "table"]


@pytest.fixture(scope="module", autouse=True)
def models():
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PYTHONPATH", os.environ.get("PYTHONPATH", ""))  # which is extended, and then put back
        environment.setenv("OMP_NUM_THREADS", "1")
        provide_models()
        yield


@pytest.fixture(scope="module")
def whisper():
    return Whisper(WHISPER)


def spoken(folder, text):
    Voice().speak(text, file := folder / "spoken.wav")
    return file


def recorded(file):
    return as_pcm(np.pad(read_audio(file), RATE))


def test_cached_and_batched_scores_are_the_plain_ones():
    model = LanguageModel(LANGUAGE_MODEL)
    candidates = [f" pick_place({a}, {b})" for a, b in permutations(["red block", "red plate", "fish"], 2)] + [
        " done()"
    ]
    head = "Task: Put the fish on the red plate.\n1."
    for prompt in (head, head, f"{head} pick_place(fish, red plate)\n2.", head.replace("fish", "red block")):
        fast, plain = model.score(prompt, candidates), model.score_plainly(prompt, candidates[::3])
        assert np.allclose(np.concatenate(fast[::3]), np.concatenate(plain), atol=2e-3)

    tokens = []
    model._model.register_forward_pre_hook(lambda _, arguments: tokens.append(arguments[0].numel()))
    prompt = f"{EXAMPLES}\nScene: fish on table, red block on table, red plate on table\n{head}"
    scores = [sum(it) for it in model.score(prompt, candidates)]
    model.score(prompt, candidates)
    assert len(tokens) == 2 and tokens[1] < 50 < tokens[0], "one pass each, and the second without the prompt"
    assert candidates[np.argmax(scores)] == " pick_place(fish, red plate)"


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded as a causal language model"):
        LanguageModel(str(tmp_path))


def test_whisper_hears_a_stop_and_nothing_in_noise(whisper, tmp_path):
    assert means_stop(whisper.hear(read_audio(spoken(tmp_path, "Stop the robot.")), HINTS))
    times = np.arange(3 * RATE) / RATE
    bursts = np.random.default_rng(0).normal(0, 0.2, len(times)) * (np.sin(9 * times) > 0)
    assert whisper.hear(bursts.astype(np.float32), HINTS) == ""


def test_recordings_are_read_at_any_rate_and_bad_ones_are_named(tmp_path):
    def written(name, seconds):
        with wave.open(str(tmp_path / name), "wb") as sound:
            sound.setparams((2, 3, 44100, 0, "NONE", ""))
            sound.writeframes(bytes(6 * 44100 * seconds))
        return tmp_path / name

    assert len(read_audio(written("stereo.WAV", 2))) == 2 * RATE
    assert len(read_audio(written("empty.wav", 0))) == 0
    with pytest.raises(ValueError, match="longer than the limit of 30 s"):
        read_audio(written("long.wav", 31))
    (tmp_path / "text.wav").write_text("hello")
    with pytest.raises(ValueError, match="is not a WAV"):
        read_audio(tmp_path / "text.wav")


def test_the_demo_works_from_a_spoken_file_and_pixels(tmp_path, repository):
    # A loaded machine must not look like a stale sensor or a dead link.
    patient = (repository / "config/sim_tabletop.yaml").read_text().replace("stale_sec: 5", "stale_sec: 20")
    (config := tmp_path / "robot.yaml").write_text(f"{patient}\nplanner: {{ping_sec: 60}}\n")
    audio = repository / "docs/audio/blocks.wav"
    flags = ["--world", "tabletop", "--strategy", "saycan", "--config", config, "--pictures", tmp_path, "--json"]
    done = subprocess.run(
        [*PLANBRIDGE, "demo", *flags, "--audio", audio, "--whisper", WHISPER], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    supports = tasks.supports_in(read_bddl(json.loads(done.stdout.splitlines()[-1])["final_bddl"]))
    assert [supports[block] for block in ("red", "green", "blue")] == [tasks.RED, tasks.GREEN, tasks.BLUE]
    assert "pick_place(red block, red plate)" in done.stdout


def test_a_spoken_stop_halts_the_robot_though_the_planner_does_nothing(tmp_path):
    with running(tmp_path, "sim_bench.yaml", world="bench") as rig:
        rig.start_bridge()
        sound = rig.node.create_publisher(UInt8MultiArray, "sound", 10)
        rig.start("say", [*PLANBRIDGE, "say", "--audio-topic", "sound", "--whisper", WHISPER])
        rig.wait_until(sound.get_subscription_count)
        sound.publish(UInt8MultiArray(data=recorded(spoken(tmp_path, "Put the apple in the box."))))
        heard = rig.planner.expect("human_interact")
        assert "apple in the box" in heard["text"].lower()
        rig.sim.do("fault", server="execute_trajectory", kind="hang")
        rig.planner.send("pick(apple.n.01_1)", instruction_id=heard["instruction_id"])
        rig.until_running("execute_trajectory")
        sound.publish(UInt8MultiArray(data=recorded(spoken(tmp_path, "Stop the robot."))))
        assert rig.planner.report()[0] == "interrupt"
        rig.assert_still()

        # A recorder that plays a file stands in for the microphone.
        (tmp_path / "raw").write_bytes(recorded(spoken(tmp_path, "Put the apple on the table.")))
        (recorder := tmp_path / "arecord").write_text(f"#!/bin/sh\nexec cat '{tmp_path}/raw'\n")
        recorder.chmod(0o755)
        rig.start(
            "say",
            ["env", f"PATH={tmp_path}:{os.environ['PATH']}", *PLANBRIDGE, "say", "--microphone", "--whisper", WHISPER],
        )
        while (heard := rig.planner.expect("human_interact")).get("human_id"):
            pass
        assert "apple on the table" in heard["text"].lower()


def test_silence_and_noise_have_no_speech():
    times = np.arange(2 * RATE) / RATE
    hiss, hum = np.random.default_rng(0).normal(0, 0.2, len(times)), 0.3 * np.sin(2 * np.pi * 100 * times)
    sounds = [
        times[:0],
        0 * times,
        0 * times + 0.5,
        hiss,
        hum,
        hiss * (times % 0.5 < 0.02),
        hiss * (np.sin(9 * times) > 0),
    ]
    assert not any(has_speech(sound.astype(np.float32)) for sound in sounds)


def test_a_short_call_is_still_detected_after_the_robot_has_talked_a_lot(tmp_path):
    text = "I have put the apple on the table and now I am going to the kitchen to look for the bread"
    talk, stop = (np.pad(read_audio(spoken(tmp_path, it)), RATE) for it in (text, "Stop!"))
    heard = UtteranceSegmenter(Silero()).feed(as_pcm(np.concatenate([*[talk / 4] * 8, stop / 2])))
    assert [it.speech_sec < 1 for it in heard if it.is_whole] == [False] * 8 + [True]


def test_hands_free_the_robot_obeys_its_name_an_answer_and_a_stop_but_not_itself(tmp_path):
    def sound_of(text, voice=""):
        Voice(voice).speak(text, file := tmp_path / "spoken.wav")
        return read_audio(file)

    def play(samples):
        """At a microphone's pace, since it matters when things are said."""
        samples = np.pad(samples, (0, RATE))
        for part in np.array_split(samples, 10 * len(samples) // RATE):
            time.sleep(len(part) / RATE)
            sound.publish(UInt8MultiArray(data=as_pcm(part)))

    def robot_says(text):
        rig.planner.send(f"speak({text})", instruction_id=heard["instruction_id"])
        rig.planner.report()
        return sound_of(text)

    def next_heard():
        while (message := rig.planner.expect("human_interact")).get("human_id"):
            pass
        return message

    with running(tmp_path, "sim_bench.yaml", world="bench") as rig:
        hearing = {"audio_topic": "sound", "whisper": WHISPER}
        rig.start_bridge(robot={"name": "Rosy"}, hearing=hearing, moveit={"timeout_sec": 600})
        sound = rig.node.create_publisher(UInt8MultiArray, "sound", 10)
        rig.start("listen", [*PLANBRIDGE, "listen", "--config", tmp_path / "robot.yaml"])
        rig.wait_until(sound.get_subscription_count)
        play(sound_of("Put the bread on the table."))
        play(sound_of("Rosie, put the apple in the box."))
        heard = next_heard()
        assert heard["text"].lower() == "put the apple in the box."

        play(robot_says("Do you mean the red apple or the green apple?"))
        play(sound_of("The green apple, please."))
        heard = next_heard()
        assert "please" in heard["text"].lower()

        both = robot_says("I am going to pick up the apple and then I will put it into the box") / 4
        rig.sim.do("fault", server="execute_trajectory", kind="hang")
        rig.planner.send("pick(apple.n.01_1)", instruction_id=heard["instruction_id"])
        rig.until_running("execute_trajectory")
        stop = sound_of("Stop!", "en-us+f2")
        both[2 * RATE : 2 * RATE + len(stop)] += stop
        play(both)
        while not rig.planner.has_heard("action_feedback"):  # on a busy computer Whisper may take minutes
            time.sleep(0.1)
        assert rig.planner.report()[0] == "interrupt"
        rig.assert_still()

        play(sound_of("Rosie, go to the table."))
        assert "table" in next_heard()["text"]
        rig.bridge.kill()
        rig.bridge.wait()
        rig.launch_bridge()
        rig.wait_until(lambda: "Error: the bridge" in rig.log("listen"))
        play(sound_of("Rosie, put the apple in the box."))
        while "box" not in next_heard()["text"]:
            pass


def test_an_open_vocabulary_detector_gives_poses():
    body = tabletop()
    found = Locator(SIZES, PretrainedDetector(DETECTOR, min_score=0.02)).locate(*photographed(body))
    truth = {(name.partition(".")[0], thing.entry.colour): thing.box for name, thing in body.home.things.items()}
    assert {it.name for it in found} >= {"block", "plate"} and len(found) >= 4
    assert all(math.dist(it.box.center, truth[it.name, it.colour].center) < 0.02 for it in found)


def test_with_perception_the_planner_plans_for_a_thing_that_only_the_picture_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANBRIDGE_DETECTOR", DETECTOR)
    monkeypatch.setenv("PLANBRIDGE_DETECTOR_MIN_SCORE", "0.02")
    picture = base64.b64encode(cv2.imencode(".png", photographed(tabletop())[0][..., ::-1])[1]).decode()
    scene = {"bddl": "(:objects table_1 - table.n.02) (:init (inroom table_1 lab))", "image": ["no picture", picture]}

    async def first_status():
        async with (
            Planner(PlannerSettings(port=0, data_dir=tmp_path)).listening() as url,
            connect(url, additional_headers={"Robot-Id": "r", "Module": "planning"}, proxy=None) as socket,
        ):

            async def send(kind, content, msg_id):
                await socket.send(json.dumps({"msg_type": kind, "msg_id": msg_id, "code": 0, "content": content}))

            await send("init", {"robot_desc": [PICK_PLACE.as_json()], "work_mode": "WITH_PERCEPTION"}, "1")
            await send("human_interact", {"text": "Put the red block on the blue plate", "instruction_id": "1"}, "2")
            async for text in socket:
                message = json.loads(text)
                if message["msg_type"] == "get_env":
                    await send("get_env_reply", scene, message["msg_id"])
                elif message["msg_type"] == "human_interact" and message["content"].get("human_id") != "SYSTEM_GOAL":
                    return message["content"]

    assert "Put the red block on the blue plate" in asyncio.run(first_status())["text"].partition("mid_task")[2]
