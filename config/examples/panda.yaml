# A Franka Panda with MoveIt: one arm, and no base.
# The names are those of moveit_resources_panda_moveit_config. The detector and the furniture are yours to supply.
version: 1
robot: {id: panda, name: Panda}

frames:
  map: world
  base: panda_link0
  floor_z: -0.75 # `world` is at the arm's foot, on a pedestal of this height

arms:
  panda:
    group: panda_arm
    tool_frame: panda_hand
    tool_offset: 0.1034 # this model has no link between its fingers
    home: ready
    reach: [0.3, 0.75]
    controllers: [panda_arm_controller/follow_joint_trajectory]
    gripper:
      action: panda_hand_controller/gripper_cmd
      joint: panda_finger_joint1
      open: 0.04
      max_width: 0.08
      finger_length: 0.04
      links: [panda_hand, panda_leftfinger, panda_rightfinger]

perception:
  detections:
    - {topic: detections}

rooms:
  lab: {corners: [[-1, -1.5], [2, 1.5]]}

# Leave out what the arm is bolted to: MoveIt would take it for a collision.
furniture:
  table: {at: [0.7, 0.1], facing_deg: 180, size: [0.6, 0.9, 0.72], underside: 0.67}
  box: {at: [0.35, -0.62], facing_deg: 90, size: [0.36, 0.36, 0.7], inside: {opens: top, floor: 0.55}}
