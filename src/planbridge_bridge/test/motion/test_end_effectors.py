"""The kinds of end effector: their settings, their grasps, and what their sensors say."""

import math

import pytest
from perception_stage import APPLE, ARM, KITCHEN, TABLE, Stage, thing
from pydantic import ValidationError
from sensor_msgs.msg import FluidPressure
from sensor_rig import LATCHED, Rig, new_context, until
from std_msgs.msg import Bool
from ur_msgs.msg import Digital, IOStates

from planbridge_bridge.bring_up.end_effector_checks import end_effectors_felt
from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.end_effectors import GripperConfig, SuctionConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ConfigError
from planbridge_bridge.motion.end_effector import GraspSite
from planbridge_bridge.motion.end_effectors.finger_grasps import finger_grasps
from planbridge_bridge.motion.end_effectors.suction import switch_messages
from planbridge_bridge.motion.grasps import hand_at
from planbridge_bridge.perception.touches.vacuum import SEALED, VENTED
from planbridge_scene.geometry import Box, Pose

FINGERS = ARM["gripper"]
CUP = {"service": "switch", "vacuum": {"topic": "vacuum"}}
PRESSURE = {"type": "sensor_msgs/FluidPressure", "field": "fluid_pressure"}


def with_cup(**vacuum):
    return {"arm": ARM | {"gripper": None, "suction": CUP | {"vacuum": {"topic": "vacuum", **vacuum}}}}


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ({"gripper": None}, "either a `gripper` or `suction`"),
        ({"suction": CUP}, "either a `gripper` or `suction`"),
        ({"gripper": FINGERS | {"coupled_joints": {"thumb": 1}}}, "several need a FollowJointTrajectory"),
        ({"gripper": None, "suction": CUP | {"topic": "on"}}, "either `service` or `topic`"),
        ({"gripper": None, "suction": CUP | {"grasp": {"data": False}}}, "both `grasp` and `release`"),
    ],
)
def test_a_hand_that_cannot_work_is_refused(hand, words):
    with pytest.raises(ValidationError, match=words):
        ArmConfig.model_validate(ARM | hand)


def test_fingers_with_a_motor_each_are_as_far_apart_as_both_say():
    gripper = GripperConfig(**FINGERS, type="FollowJointTrajectory", coupled_joints={"thumb": -1})
    assert gripper.positions_for(0.06) == pytest.approx({"finger": 0.03, "thumb": -0.03})
    assert gripper.width_at({"finger": 0.04, "thumb": -0.02}) == pytest.approx(0.06)
    assert math.isnan(gripper.width_at({"finger": 0.04}))


@pytest.mark.parametrize(("side", "sign"), [("positive", 1), ("negative", -1)])
def test_a_fixed_jaw_comes_down_close_beside_the_thing_and_the_other_meets_no_neighbour(side, sign):
    box, neighbour = Box((0.3, 0, 0.02), (0.2, 0.03, 0.04)), Box((0.3, 0.06, 0.02), (0.2, 0.03, 0.04))
    site = GraspSite(box, 0.0, Pose(), [], [neighbour], flat_first=False)
    hands = finger_grasps(site, GripperConfig(**FINGERS, moving_finger=side), [90])
    assert hands
    for hand in hands:
        assert sign * hand.inverse().apply(box.center)[1] == pytest.approx(0.015 + 0.008)
        assert sign * hand.rotation[1, 1] < 0


def test_an_arm_that_cannot_swing_comes_from_where_it_is_and_keeps_its_hand_the_same_way_up():
    box, tucked_in = Box((0, -0.7, 0.8), (0.04, 0.04, 0.04), yaw=0.8), hand_at((0, 0, 0.6), 1.2, 0.4)
    site = GraspSite(box, -1.57, tucked_in, [], [], flat_first=False)
    best = finger_grasps(site, GripperConfig(**FINGERS), [30], arc=0.1)[0]
    assert best.rotation[0, 2] == pytest.approx(0, abs=0.01)
    assert best.rotation[2, 0] * tucked_in.rotation[2, 0] > 0


def test_any_message_switches_a_cup_and_a_wrong_field_is_named():
    settings = {"topic": "pump", "vacuum": CUP["vacuum"], "type": "std_msgs/String", "release": {"data": "vent"}}
    _, sent = switch_messages("arm", SuctionConfig(**settings, grasp={"data": "suck"}))
    assert (sent[True].data, sent[False].data) == ("suck", "vent")
    with pytest.raises(ConfigError, match="did you mean 'data'") as raised:
        switch_messages("arm", SuctionConfig(**settings, grasp={"date": "suck"}))
    assert raised.value.location == ("arms", "arm", "suction", "grasp", "date")


def lifted_by_a_cup():
    stage = Stage(arms=with_cup())
    stage.width = VENTED
    stage.show(thing("apple", 1, 0)).grasp((1, 0, 0.765), SEALED)
    stage.things, stage.tool = [], Pose.at(1, 0, 1.0)
    return stage.run(2)


def test_a_cup_holds_through_a_flicker_but_not_once_the_vacuum_has_gone():
    stage = lifted_by_a_cup()
    for stage.width in (VENTED, SEALED):
        assert stage.run().held == APPLE
    stage.width = VENTED
    assert stage.run(2, looking=False).held is None
    assert ("ontop", APPLE, TABLE) in stage.facts


def test_a_cup_whose_vacuum_comes_back_is_not_taken_for_free():
    stage = lifted_by_a_cup()
    for stage.width in (VENTED, SEALED):
        stage.run(2, looking=False)
    assert stage.held


@pytest.fixture(scope="module")
def context():
    context = new_context()
    yield context
    context.shutdown()


@pytest.fixture
def rig(context):
    rig = Rig(context)
    yield rig
    rig.close()


def listen(rig, stale_sec=600, **vacuum):
    perception = {"tf": "tf", "tf_static": "tf_static", "stale_sec": stale_sec}
    rig.config = Config.model_validate(KITCHEN | {"arms": with_cup(**vacuum), "perception": perception})
    return rig.start()


def pins(sealed):
    return IOStates(digital_in_states=[Digital(pin=4, state=sealed), Digital(pin=2, state=not sealed)])


@pytest.mark.parametrize(
    ("vacuum", "message"),
    [
        (PRESSURE | {"below": 70000}, lambda sealed: FluidPressure(fluid_pressure=4e4 if sealed else 1e5)),
        ({"pin": 2, "below": 1}, pins),
    ],
    ids=["pressure", "a pin that is low when sealed"],
)
def test_a_vacuum_is_read_from_any_field(rig, vacuum, message):
    for sealed in (False, True):
        rig.stream("vacuum", type(message(sealed)), lambda _, sealed=sealed: message(sealed))
        rig.senses or listen(rig, **vacuum)
        until(lambda sealed=sealed: bool(rig.fresh_body().hands["arm"].held) == sealed)
        assert [it.state for it in end_effectors_felt(rig.config, rig.senses)] == ["warning"] * sealed


def test_the_doctor_finds_a_width_in_millimetres(rig):
    arms = {"arm": ARM | {"gripper": FINGERS | {"max_width": 110}}}
    rig.config = Config.model_validate(KITCHEN | {"arms": arms, "perception": {"tf": "tf", "tf_static": "tf_static"}})
    (finding,) = end_effectors_felt(rig.config, rig.start())
    assert (finding.state, finding.subject) == ("fault", "arms.arm.gripper.max_width")


def test_a_vacuum_signal_that_falls_silent_is_a_fault(rig):
    rig.stream("vacuum", Bool, lambda _: Bool(data=True))
    listen(rig, stale_sec=0.3)
    until(lambda: not rig.problem("vacuum"))
    del rig.streams["vacuum"]
    until(lambda: "vacuum signal on" in rig.problem("vacuum"))


def test_a_latched_vacuum_signal_holds_until_its_publisher_has_gone(rig):
    publisher = rig.robot.create_publisher(Bool, "vacuum", LATCHED)
    publisher.publish(Bool(data=True))
    listen(rig, stale_sec=0.3)
    until(lambda: not rig.problem("vacuum"))
    del rig.streams["tf"]
    until(lambda: "old" in rig.problem("tf"))
    assert not rig.problem("vacuum")
    rig.robot.destroy_publisher(publisher)
    until(lambda: "nobody publishes" in rig.problem("vacuum"))


@pytest.mark.parametrize(
    ("vacuum", "words"),
    [
        (PRESSURE, "give `below` or `above`"),
        ({"field": "dta"}, "did you mean 'data'"),
        ({"type": "no/Such"}, "sourced"),
    ],
)
def test_a_vacuum_signal_that_cannot_be_read_is_refused(rig, vacuum, words):
    with pytest.raises(ConfigError, match=words):
        listen(rig, **vacuum)
