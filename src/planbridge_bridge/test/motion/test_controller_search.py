import pytest

from planbridge_bridge.motion.controller_search import of_this_robot


@pytest.mark.parametrize(
    ("namespace", "moveits", "ours"),
    [
        ("/r1", ["/r1/execute"], ["/r1/arm/follow"]),
        ("/", ["/execute", "/r1/execute", "/r10/execute"], ["/arm/follow"]),
        ("/bridge", ["/execute", "/r1/execute", "/r10/execute"], ["/arm/follow"]),
    ],
)
def test_another_robots_controllers_are_left_alone(namespace, moveits, ours):
    controllers = ["/arm/follow", "/r1/arm/follow", "/r10/arm/follow"]
    assert of_this_robot(controllers, namespace, moveits[0], moveits) == ours
