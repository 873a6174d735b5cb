# A TurtleBot 3 Waffle on Nav2's stock parameters, in the AWS small house. It drives and patrols, and has no detector.
# The settings are as `planbridge init` writes them, and the places as `planbridge place` does. See docs/evaluation.md.
version: 1

robot:
  id: turtlebot3 # each robot of one planner needs its own

planner:
  url: 'ws://127.0.0.1:8765/keepalive' # the token goes in PLANBRIDGE_TOKEN

frames:
  map: map
  base: base_footprint

base:
  action: navigate_to_pose
  map_topic: map
  speed_limit_topic: speed_limit
  radius: 0.22

perception:
  tf: tf
  tf_static: tf_static
  joint_states: joint_states
  cameras: {}
  detections: []

places:
  kitchen: {at: [6.017, -1.492], facing_deg: 57.6}
  balcony: {at: [1.984, 1.969], facing_deg: 114.2}
  front_door: {at: [5.998, -3.992], facing_deg: -0.3}
