# A mobile manipulator: a Clearpath Husky A200 with a Kinova Gen3 arm and a Robotiq 2F-85 gripper.
# The names are those that Clearpath's generators give the first arm. Launch it in the robot's namespace, such as
# a200_0000. The detector and the furniture are yours to supply, and `reach` depends on where the arm is mounted.
version: 1
robot: {id: a200-0000, name: Husky}

frames:
  floor_z: -0.132 # it is localised by base_link, which is this far above base_footprint

base:
  radius: 0.6
  near: 1.5

arms:
  gen3:
    group: arm_0
    tool_frame: arm_0_end_effector_link
    tool_offset: 0.14
    closing_axis: x
    home: home # from the SRDF; better, give the joints of a pose that is folded over the base
    reach: [0.75, 1.05]
    controllers: [manipulators/arm_0_joint_trajectory_controller/follow_joint_trajectory]
    gripper:
      action: manipulators/arm_0_gripper_controller/gripper_cmd
      joint: arm_0_gripper_robotiq_85_left_knuckle_joint
      open: 0.0
      closed: 0.8
      max_width: 0.085
      max_effort: 50
      links:
        - arm_0_gripper_robotiq_85_left_finger_tip_link
        - arm_0_gripper_robotiq_85_right_finger_tip_link
        - arm_0_gripper_robotiq_85_left_inner_knuckle_link
        - arm_0_gripper_robotiq_85_right_inner_knuckle_link
        - arm_0_gripper_robotiq_85_base_link

perception:
  joint_states: platform/joint_states
  tf: tf
  tf_static: tf_static
  detections:
    - {topic: detections}

safety:
  base_speed: 0.4
  forbidden_things: [knife]

rooms:
  kitchen: {corners: [[0, 0], [4, 3.8]]}

furniture:
  countertop: {at: [0.35, 1.7], size: [0.6, 1.6, 0.88]}
  trash_can: {at: [0.36, 3.3], size: [0.48, 0.48, 0.4], inside: {opens: top}}
