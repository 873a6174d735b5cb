"""The owner corrects a surveyed home: in the real page in Chromium, and in words through our planner."""

import math

import console_page
import cv2
import numpy as np
import pytest
from house import FRIDGE, TABLE
from our_planner import OurPlanner, instruct
from rig import running

from planbridge_bridge.config.robot_file import read_config
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_scene.furniture import Furniture, Room

pytestmark = pytest.mark.ci
page = console_page.page

STAIRS = {"stairs": {"corners": [[6.9, 5.4], [7.7, 6.3]]}}
PICTURE = cv2.imencode(".jpg", np.tile(np.arange(160, dtype=np.uint8), (120, 1)))[1].tobytes()
SURVEYED = "table.n.02_1"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """The robot's file lacks the dining table and the living room, which a survey has found."""
    with running(tmp_path_factory.mktemp("correcting")) as rig:
        table, room = rig.settings["furniture"].pop(TABLE), rig.settings["rooms"].pop("living_room")
        rig.found = {"room_1": Room(**room)}, {SURVEYED: Furniture(**table)}, {SURVEYED: PICTURE}
        rig.settings["safety"]["forbidden_zones"] = STAIRS
        rig.settings["safety"]["forbidden_things"] = [FRIDGE]
        rig.ours = OurPlanner(rig)
        rig.start_bridge()
        yield rig


@pytest.fixture
def rig(started):
    files = HomeFiles(read_config(started.configure()))
    files.path.unlink(missing_ok=True)
    files.write_survey(*started.found)
    started.filed = lambda: HomeFiles(read_config(started.folder / "robot.yaml")).read()
    started.reactivate(planner={"url": started.ours.url})
    return started


def answer_to(rig, text, status="success"):
    result = rig.result_of(instruct(rig, text)).result
    assert result.status == status, result
    return " ".join(result.answers)


def test_what_the_robot_faces_and_the_room_are_renamed_for_good(rig):
    answer_to(rig, "Go to the table")
    assert 'the table "coffee table"' in answer_to(rig, "This is the coffee table")
    assert '"room 1" "den"' in answer_to(rig, "Call this room the den")
    answer_to(rig, "Go to the fridge")
    assert "forbidden_things" in answer_to(rig, "This is the freezer", "failed")
    rig.reactivate(planner={"url": rig.ours.url})
    answer_to(rig, "Go to the coffee table")
    robot = rig.sim.truth()["robot"]
    assert rig.filed().furniture["coffee_table"].box.floor_distance((robot["x"], robot["y"])) < 1
    assert set(rig.filed().rooms) == {"kitchen", "study", "den"}


def pixel(page, x, y):
    """Of a point of the house, whose map is fitted into the canvas."""
    box = page.locator("#map").bounding_box()
    scale = min((box["width"] - 24) / 8.3, (box["height"] - 24) / 6.9)
    return box["x"] + box["width"] / 2 + (x - 3.9) * scale, box["y"] + box["height"] / 2 - (y - 3.2) * scale


def drag(page, start, end):
    page.mouse.move(*pixel(page, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, *end), steps=3)
    page.mouse.up()


def swipe(page, start, end):
    """With a finger. One that does not move is a tap."""
    touches = page.context.new_cdp_session(page)
    for kind, points in (("Start", [start]), ("Move", [np.mean([start, end], axis=0)]), ("Move", [end]), ("End", [])):
        at = [dict(zip("xy", pixel(page, *point), strict=True)) for point in points]
        touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})


def enter(page, **fields):
    for name, value in fields.items():
        page.fill(f"#entry [name={name}]", str(value))
    page.keyboard.press("Enter")


def test_the_home_is_corrected_on_the_map_by_mouse_keyboard_and_finger(rig, page, tmp_path):
    def settled(words):
        page.shows("#verdict", words)
        page.evaluate("() => new Promise(requestAnimationFrame)")
        page.wait_for_selector("#editor[aria-busy=false]")
        return rig.filed()

    with console_page.started("console", "--port", 0) as address:
        page.set_viewport_size({"width": 1400, "height": 900})
        page.goto(address)
        page.shows("#status", "Ready")
        page.click("#edit")
        page.mouse.click(*pixel(page, 5.9, 0.75))
        page.wait_for_function("() => seen.naturalWidth === 160 && !seen.hidden")
        enter(page, name="Coffee table", height=0.78)
        assert settled("Saved coffee table").furniture["coffee_table"].size == (0.8, 1.4, 0.78)
        drag(page, (5.9, 0.75), (5.9, 2.0))
        assert settled("Saved").furniture["coffee_table"].at == pytest.approx((5.9, 2), abs=0.05)
        drag(page, (6.6, 2.4), (7.0, 2.6))
        assert settled("Saved").furniture["coffee_table"].size == pytest.approx((1, 1.8, 0.78), abs=0.06)
        for key in ("ArrowLeft", "ArrowLeft", "r"):
            page.press("#map", key)
        moved = settled("Saved").furniture["coffee_table"]
        assert (*moved.at, moved.facing_deg) == pytest.approx((6, 2.1, 105), abs=0.05)
        page.screenshot(path=tmp_path / "desktop.png")

        enter(page, height=0.5)
        assert settled("underside at 0.7 m is not below").furniture["coffee_table"] == moved
        enter(page, underside=0)
        page.select_option("[name=hollow]", "left")
        page.select_option("[name=side]", "top")
        cupboard = settled("Saved").furniture["coffee_table"]
        assert (cupboard.size[2], cupboard.door.hinge, cupboard.switch.at[2]) == (0.5, "left", 0.5)
        page.screenshot(path=tmp_path / "form.png")
        enter(page, name="kitchen")
        assert "coffee_table" in settled("already a room called kitchen").furniture

        page.select_option("#entries", label="stairs")
        page.shows("#hint", "robot's own file")
        page.press("#map", "Delete")
        page.select_option("#entries", label="sofa 1")
        page.click("#delete")
        assert "sofa.n.01_1" not in settled("Deleted sofa").furniture and "stairs" in rig.filed().zones
        page.click("#undo")
        assert "sofa.n.01_1" in settled("Undone").furniture

        page.set_viewport_size({"width": 390, "height": 800})
        page.click("text=+ Zone")
        page.evaluate("scrollTo(0, 0)")
        swipe(page, (3.9, 3.2), (1.5, 5.1))
        page.fill("[name=name]", "Wet paint")
        page.click("#save")
        assert settled("Saved wet paint").zones["wet_paint"].contains((1.5, 5.1))
        page.evaluate("scrollTo(0, 0)")
        swipe(page, (2, 2), (2, 2))
        swipe(page, (0, 0), (0.5, 0.5))
        assert min(math.dist(it, (0.5, 0.5)) for it in settled("Saved kitchen").rooms["kitchen"].polygon) < 0.1
        page.screenshot(path=tmp_path / "phone.png")
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        page.click("text=+ Place")
        enter(page, name="Window", x=1.5, y=5.1)
        settled("Saved window")
        assert "wet_paint" in answer_to(rig, "Go to the window", "failed")
        answer_to(rig, "Rename the desk to bureau")
        page.shows("#entries", "bureau")
